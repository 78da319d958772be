import { crc32 } from 'node:zlib';

/** A PDF whose pages hold these lines, each with the size of its letters. */
export function pdfOf(pages: [size: number, text: string][][], { encrypted = false } = {}) {
  const kids = pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((lines, index) => {
      const shown = lines.map(([size, text]) => `/F ${size} Tf 0 -${size * 1.3} Td (${text}) Tj`);
      const stream = `BT 50 750 Td ${shown.join(' ')} ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${5 + 2 * index} 0 R
          /Resources << /Font << /F 3 0 R >> >> >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let pdf = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const key = `<${'ab'.repeat(32)}>`;
  const lock = `/ID [${key} ${key}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R ${encrypted ? lock : ''} >>`;
  return Buffer.from(`${pdf}${table}trailer\n${trailer}\nstartxref\n${pdf.length}\n%%EOF\n`);
}

/** A Word document of these paragraphs, each with its style or none. */
export function docxOf(paragraphs: [style: string, text: string][]) {
  const body = paragraphs.map(([style, text]) => {
    const properties = style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`;
    return `<w:p>${properties}<w:r><w:t>${text}</w:t></w:r></w:p>`;
  });
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${body.join('')}</w:body></w:document>`;
  return zipOf('word/document.xml', Buffer.from(xml));
}

/** An archive of one file, not compressed. */
function zipOf(path: string, content: Buffer) {
  const name = Buffer.from(path);
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const halves = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const entry = Buffer.concat([
    halves(20, 0, 0, 0, 33),
    words(crc32(content), content.length, content.length),
    halves(name.length, 0),
  ]);
  const file = Buffer.concat([words(0x04034b50), entry, name, content]);
  const listing = Buffer.concat([
    words(0x02014b50),
    halves(20),
    entry,
    halves(0, 0, 0),
    words(0, 0),
    name,
  ]);
  const end = [
    words(0x06054b50),
    halves(0, 0, 1, 1),
    words(listing.length, file.length),
    halves(0),
  ];
  return Buffer.concat([file, listing, ...end]);
}
