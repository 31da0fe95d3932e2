// Nx runs this in the workspace root as a runtime input. Its argument is encoded, so that no shell reads a path.
import { digestFiles } from './digest-files.js';

const [projectRoot = '.', ...patterns] = JSON.parse(
  Buffer.from(process.argv[2] ?? '', 'base64url').toString(),
) as string[];
console.log(digestFiles(process.cwd(), projectRoot, patterns));
