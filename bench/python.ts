// python.ts SHARED. The text of 200 one-page PDFs from Python, beside the same from the library.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { R_MANUAL } from "./library.ts";
import { GLYPHMEND, scratch, seconds } from "./support.ts";

const [folder, bin] = [scratch(), scratch()];
execFileSync("qpdf", [R_MANUAL, "--split-pages", "--pages", ".", "101-300", "--", join(folder, "page.pdf")]);
symlinkSync(GLYPHMEND, join(bin, "glyphmend"));
process.env.PATH = bin + delimiter + process.env.PATH;
process.env.PYTHONPATH = join(import.meta.dirname, "../python");

const LIBRARY = `import { globSync, readFileSync } from "node:fs";
import { extractText } from ${JSON.stringify(join(import.meta.dirname, "../dist/library/index.js"))};
for (const path of globSync(process.argv[1])) await extractText(readFileSync(path));`;
const PYTHON = `import glob, sys, glyphmend
for path in glob.glob(sys.argv[1]):
    with glyphmend.Document(path) as document:
        document.extract_all()`;

const pattern = join(folder, "*.pdf");
const library = seconds([process.execPath, "--input-type=module", "-e", LIBRARY, pattern]);
const python = seconds(["python3", "-c", PYTHON, pattern]);
console.log(`library ${library.toFixed(2)} s, Python ${python.toFixed(2)} s: ${(python / library).toFixed(2)} times`);
