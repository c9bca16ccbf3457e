// Runs models on the WebAssembly backend of onnxruntime-web. consumers.py defines the protocol.
const fs = require("node:fs");
const readline = require("node:readline");
const ort = require("onnxruntime-web");

const arrayTypes = {
  bool: Uint8Array, int8: Int8Array, uint8: Uint8Array, int16: Int16Array, uint16: Uint16Array, int32: Int32Array,
  uint32: Uint32Array, int64: BigInt64Array, uint64: BigUint64Array, float16: Uint16Array, float32: Float32Array,
  float64: Float64Array,
};

async function runModel({ model, inputs, outputs }) {
  const feeds = {};
  for (const [name, { type, dims, data }] of Object.entries(inputs))
    feeds[name] = new ort.Tensor(type, new arrayTypes[type](new Uint8Array(Buffer.from(data, "base64")).buffer), dims);
  const session = await ort.InferenceSession.create(fs.readFileSync(model), { logSeverityLevel: 4 });
  try {
    const results = await session.run(feeds);
    return Object.keys(outputs).map((name) => results[name]).map(({ type, dims, data }) => (
      { type, dims, data: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("base64") }));
  } finally {
    await session.release();
  }
}

async function serve() {
  const respond = (response) => fs.appendFileSync(process.argv[2], JSON.stringify(response) + "\n");
  ort.env.wasm.numThreads = 1;
  respond({ version: ort.env.versions.web ?? ort.env.versions.common });
  for await (const line of readline.createInterface({ input: process.stdin }))
    respond(await runModel(JSON.parse(line)).then((outputs) => ({ outputs }), (error) => ({ error: String(error) })));
}

serve();
