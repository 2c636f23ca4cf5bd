import type { Names } from "./names";

const directions = { egress: "egresses", ingress: "ingresses" };

export const aws: Names = {
  package: "aws",
  starts: {
    "autoscaling/tag": "autoscaling_group_tag",
    "cloudtrail/trail": "cloudtrail",
    "ec2/": "",
    "ec2/instanceState": "ec2_instance_state",
    "ec2/managedPrefixList": "ec2_managed_prefix_list",
    "ec2/networkInterfaceSecurityGroupAttachment": "network_interface_sg_attachment",
    "ec2/peeringConnectionOptions": "vpc_peering_connection_options",
    "ec2/securityGroupAssociation": "vpc_endpoint_security_group_association",
    "ec2/tag": "ec2_tag",
    "ec2/vpcEndpointServiceAllowedPrinciple": "vpc_endpoint_service_allowed_principal",
    "ec2transitgateway/transitGateway": "ec2_transit_gateway",
    "elb/loadBalancer": "elb",
    "lb/loadBalancer": "lb",
    "rds/instance": "db_instance",
    "rds/snapshotCopy": "db_snapshot_copy",
    "s3/bucketObjectv2": "s3_object",
    "s3/bucketReplicationConfig": "s3_bucket_replication_configuration",
    "sqs/redrive": "sqs_queue_redrive",
  },
  places: {
    default_network_acl: directions,
    default_security_group: directions,
    lambda_permission: {
      function: "functionName",
    },
    lexv2models_intent: {
      "confirmationSetting.promptSpecification": "confirmationSettings[*].promptSpecifications[*]",
    },
    lexv2models_slot: {
      "valueElicitationSetting.promptSpecification": "valueElicitationSettings[*].promptSpecifications[*]",
    },
    network_acl: directions,
    security_group: directions,
    wafv2_web_acl_rule: {
      "statement.**.singleHeader": "statements.**.singleHeaders[*]",
      "statement.**.singleQueryArgument": "statements.**.singleQueryArguments[*]",
    },
  },
};
