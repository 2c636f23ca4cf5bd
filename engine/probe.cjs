// The CLI tests its first connection to a language host with a request that has no path, and goes on at any error but
// "unavailable". Node.js 24 ends the whole connection over such a request, so the CLI would try again for ten seconds.

const PREFACE_BYTES = 24;
const FRAME_HEAD_BYTES = 9;
const [HEADERS, RST_STREAM, SETTINGS, GOAWAY] = [1, 3, 4, 7];
const [NO_ERROR, PROTOCOL_ERROR] = [0, 1];
const FIRST_STREAM = 1;

/** @type {(type: number, stream: number, ...words: number[]) => Buffer} An HTTP/2 frame with no flags. */
function frame(type, stream, ...words) {
  const bytes = Buffer.alloc(FRAME_HEAD_BYTES + 4 * words.length);
  bytes.writeUIntBE(4 * words.length, 0, 3);
  bytes.writeUInt8(type, 3);
  for (const [index, word] of [stream, ...words].entries()) bytes.writeUInt32BE(word, 5 + 4 * index);
  return bytes;
}

/**
 * Refuses the first request on this connection, and has the CLI make a new connection for the next.
 * @param {import("node:net").Socket} socket
 */
exports.answerProbe = (socket) => {
  let received = Buffer.alloc(0);
  let next = PREFACE_BYTES;
  socket.on("error", () => socket.destroy()).write(frame(SETTINGS, 0));
  socket.on("data", (bytes) => {
    received = Buffer.concat([received, Buffer.from(bytes)]);
    for (; next + FRAME_HEAD_BYTES <= received.length; next += FRAME_HEAD_BYTES + received.readUIntBE(next, 3)) {
      if (received[next + 3] !== HEADERS) continue;
      socket.write(
        Buffer.concat([frame(GOAWAY, 0, FIRST_STREAM, NO_ERROR), frame(RST_STREAM, FIRST_STREAM, PROTOCOL_ERROR)]),
      );
    }
  });
};
