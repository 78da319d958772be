import mammoth from 'mammoth';
import { CairnError } from '../../../../platform/errors';
import { htmlToMarkdown } from './html';

/** Word keeps an encrypted document, like one of its old format, in this container. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');

export async function docxToMarkdown(bytes: Buffer, name: string): Promise<string> {
  if (bytes.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    const message = `${name} is encrypted, or is in Word's old format.`;
    throw new CairnError('unreadable', message, 'Save it as a .docx without a password.');
  }
  const { value } = await mammoth.convertToHtml(
    { buffer: bytes },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      externalFileAccess: false,
    },
  );
  return htmlToMarkdown(value);
}
