// Sends events as the Pulumi CLI does: one stream for each phase.
const { credentials } = require("@grpc/grpc-js");
const { EventsClient } = require("@pulumi/pulumi/proto/events_grpc_pb");
const { EventRequest } = require("@pulumi/pulumi/proto/events_pb");

async function send(address, phases) {
  const client = new EventsClient(address, credentials.createInsecure());
  for (const events of phases) {
    await new Promise((resolve) => {
      const stream = client.streamEvents(resolve);
      for (const event of events) stream.write(new EventRequest().setEvent(JSON.stringify(event)));
      stream.end();
    });
  }
  client.close();
}

void send(process.argv[2], JSON.parse(process.argv[3]));
