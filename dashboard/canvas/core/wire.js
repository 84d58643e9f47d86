/** Reads the server's messages; `live/wire.py` writes them. */

/** @type {Record<string, any>} */
const ARRAYS = {
  uint8: Uint8Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** @param {ArrayBuffer} buffer @returns {any} */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 8, length));
  return JSON.parse(header, (_, value) => {
    if (!value?.$array) return value;
    const [type, offset, size] = value.$array;
    return new ARRAYS[type](buffer, 8 + length + offset, size);
  });
}
