// Packs files into a zip, uncompressed. A form would lose their folders, and holds only so many.

const Zip = (() => {
  const TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    return value;
  });

  function checksum(bytes) {
    let crc = -1;
    for (let index = 0; index < bytes.length; index++) crc = (crc >>> 8) ^ TABLE[(crc ^ bytes[index]) & 255];
    return ~crc;
  }

  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];
  const record = (...fields) => Uint8Array.from(fields.flat());
  const [VERSION, UTF_8, STORED, DATE] = [20, 0x800, 0, 0x21].map(short);

  // `files` are { path, content }, where the content is a Blob.
  async function of(files) {
    const [parts, directory] = [[], []];
    let [offset, listed] = [0, 0];
    for (const { path, content } of files) {
      const name = new TextEncoder().encode(path);
      const crc = checksum(new Uint8Array(await content.arrayBuffer()));
      const about = [VERSION, UTF_8, STORED, short(0), DATE, long(crc), long(content.size), long(content.size), short(name.length), short(0)].flat();
      parts.push(record(long(0x04034b50), about), name, content);
      directory.push(record(long(0x02014b50), VERSION, about, short(0), short(0), short(0), long(0), long(offset)), name);
      offset += 30 + name.length + content.size;
      listed += 46 + name.length;
    }
    const end = record(long(0x06054b50), long(0), short(files.length), short(files.length), long(listed), long(offset), short(0));
    return new File([...parts, ...directory, end], "folder.zip");
  }

  return { of };
})();
