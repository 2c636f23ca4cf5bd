import type { OutputsRow } from "../rows";
import { aws, page } from "./build";

/** Properties that these resources have as outputs only. */
const names: Readonly<Record<string, string>> = {
  "ec2/instance":
    "arn instanceLifecycle instanceState outpostArn passwordData primaryNetworkInterfaceId privateDns publicDns publicIp spotInstanceRequestId",
  "ec2/launchTemplate": "arn latestVersion",
  "ec2/securityGroup": "arn ownerId",
  "ec2/vpc":
    "arn defaultNetworkAclId defaultRouteTableId defaultSecurityGroupId dhcpOptionsId ipv6AssociationId mainRouteTableId ownerId",
  "ec2/subnet": "arn ipv6CidrBlockAssociationId ownerId",
  "ec2/eip":
    "allocationId arn associationId carrierIp customerOwnedIp privateDns privateIp ptrRecord publicDns publicIp",
  "autoscaling/group": "arn predictedCapacity warmPoolSize",
  "lambda/function":
    "arn invokeArn lastModified qualifiedArn qualifiedInvokeArn responseStreamingInvokeArn signingJobArn signingProfileVersionArn sourceCodeSize version",
  "lambda/layerVersion":
    "arn codeSha256 createdDate layerArn signingJobArn signingProfileVersionArn sourceCodeSize version",
  "lambda/alias": "arn invokeArn",
  "ecs/taskDefinition": "arn arnWithoutRevision revision",
  "ecs/service": "arn",
  "eks/cluster": "arn certificateAuthority clusterId createdAt endpoint identities platformVersion status",
  "eks/nodeGroup": "arn resources status",
  "eks/addon": "arn createdAt modifiedAt",
  "rds/instance":
    "address arn endpoint engineVersionActual hostedZoneId latestRestorableTime listenerEndpoints masterUserSecrets replicas resourceId status upgradeRolloutOrder",
  "rds/cluster":
    "arn caCertificateValidTill clusterResourceId endpoint engineVersionActual hostedZoneId masterUserSecrets readerEndpoint upgradeRolloutOrder",
  "rds/clusterInstance":
    "arn dbiResourceId endpoint engineVersionActual kmsKeyId networkType port storageEncrypted writer",
  "elasticache/replicationGroup":
    "arn clusterEnabled configurationEndpointAddress engineVersionActual memberClusters primaryEndpointAddress readerEndpointAddress",
  "elasticache/cluster": "arn cacheNodes clusterAddress configurationEndpoint engineVersionActual",
  "dynamodb/table": "arn streamArn streamLabel",
  "s3/bucket": "arn bucketDomainName bucketRegion bucketRegionalDomainName hostedZoneId websiteDomain websiteEndpoint",
  "s3/bucketObjectv2": "arn checksumCrc32 checksumCrc32c checksumCrc64nvme checksumSha1 checksumSha256 versionId",
  "ssm/parameter": "hasValueWo version",
  "ssm/document":
    "arn createdDate defaultVersion description documentVersion hash hashType latestVersion owner parameters platformTypes schemaVersion status",
  "secretsmanager/secretVersion": "arn hasSecretStringWo secretArn versionId",
  "cloudfront/distribution":
    "arn callerReference domainName etag hostedZoneId inProgressValidationBatches lastModifiedTime loggingV1Enabled status trustedKeyGroups trustedSigners",
  "cloudfront/function": "arn etag liveStageEtag status",
  "acm/certificate":
    "arn domainValidationOptions notAfter notBefore pendingRenewal renewalEligibility renewalSummaries status type validationEmails",
  "iam/role": "arn createDate uniqueId",
  "iam/policy": "arn attachmentCount policyId",
  "iam/accessKey": "createDate encryptedSecret encryptedSesSmtpPasswordV4 keyFingerprint secret sesSmtpPasswordV4",
  "lb/loadBalancer": "arn arnSuffix dnsName vpcId zoneId",
  "apigateway/deployment": "createdDate",
  "apigateway/restApi": "arn createdDate executionArn rootResourceId",
  "sfn/stateMachine": "arn creationDate description revisionId stateMachineVersionArn status versionDescription",
  "batch/jobDefinition": "arn arnPrefix revision",
  "cognito/userPool": "arn creationDate customDomain domain endpoint estimatedNumberOfUsers lastModifiedDate",
  "efs/fileSystem": "arn availabilityZoneId dnsName name numberOfMountTargets ownerId sizeInBytes",
  "elasticbeanstalk/environment":
    "allSettings arn autoscalingGroups cname endpointUrl instances launchConfigurations loadBalancers queues triggers",
  "route53/zone": "arn nameServers primaryNameServer zoneId",
  "route53/record": "fqdn",
  "msk/cluster":
    "arn bootstrapBrokers bootstrapBrokersIpv6 bootstrapBrokersPublicSaslIam bootstrapBrokersPublicSaslScram bootstrapBrokersPublicTls bootstrapBrokersSaslIam bootstrapBrokersSaslIamIpv6 bootstrapBrokersSaslScram bootstrapBrokersSaslScramIpv6 bootstrapBrokersTls bootstrapBrokersTlsIpv6 bootstrapBrokersVpcConnectivitySaslIam bootstrapBrokersVpcConnectivitySaslScram bootstrapBrokersVpcConnectivityTls clusterUuid currentVersion customerActionStatus zookeeperConnectString zookeeperConnectStringTls",
};

export const outputs: OutputsRow[] = Object.entries(names).map(([name, list]) => ({
  type: aws(name),
  outputs: list.split(" "),
  source: page(name),
}));
