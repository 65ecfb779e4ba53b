"""client.test.ts runs this in a folder of PDFs, beside what make wrote for them."""

import json
import os
import subprocess
import sys
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import glyphmend
from glyphmend import Document
from glyphmend._child import running_child


def made(name):
    return Path("out", name).read_text()


class Client(unittest.TestCase):
    def test_gives_what_make_does(self):
        for source in ("input/book.pdf", Path("input/book.pdf"), Path("input/book.pdf").read_bytes()):
            with Document(source) as document:
                self.assertEqual(document.extract_all(), made("book.txt"))
        with Document("input/book.pdf") as document:
            self.assertEqual((document.page_count, list(document)), (2, made("book.txt").split("\f")[:2]))
            self.assertEqual(document.extract_all_markdown(), made("book.md"))
            chunks = [json.loads(line) for line in made("book.chunks.jsonl").splitlines()]
            self.assertEqual(list(document.chunks()), chunks)
            self.assertEqual(document.fix().data, Path("out/book.fixed.pdf").read_bytes())
            self.assertEqual(document.report()["changes"], json.loads(made("book.report.json"))["changes"])
            self.assertEqual(document.map_xml("input/book.xml"), made("book.xml"))

    def test_bounds_are_in_user_space(self):
        first, second = Document("input/plain.pdf").extract_bounds(0)
        self.assertEqual((first.text, first.x0, first.font_size, second.text), ("plain", 50, 10, "words"))
        self.assertTrue(first.y0 < 700 < first.y1 and first.x1 < second.x0)

    def test_records_can_be_left_and_interleaved(self):
        document = Document("input/book.pdf")
        left, whole = document.records(), document.records()
        next(left)
        self.assertEqual(list(whole)[-1]["record_type"], "document_finished")
        left.close()
        self.assertIn("धर्म", document.extract_page(0))

    def test_errors_have_a_cause_and_a_remedy(self):
        self.assertRaisesRegex(glyphmend.InvalidPdfError, "none.pdf: no such file. Check", Document, "none.pdf")
        self.assertRaisesRegex(glyphmend.InvalidPdfError, "not a PDF", Document, b"text")
        self.assertRaises(glyphmend.PasswordError, Document, "locked.pdf")
        with Document("locked.pdf", password="secret") as document:
            self.assertRaisesRegex(glyphmend.PageNotFoundError, "from 0 to 0", document.extract_page, 1)
            self.assertEqual(document.extract_page(0), "plain words\n")
        self.assertRaisesRegex(ValueError, "closed", document.extract_all)

    def test_unknown_glyphs_are_warned_of(self):
        with self.assertWarnsRegex(glyphmend.GlyphmendWarning, "unknown glyphs"):
            Document("scribbled.pdf").extract_all()

    def test_a_crashed_child_fails_one_call(self):
        document = Document("input/plain.pdf")
        process = running_child()._process
        subprocess.run(["kill", "-STOP", str(process.pid)], check=True)
        threading.Thread(target=lambda: (time.sleep(0.3), process.kill())).start()
        self.assertRaisesRegex(glyphmend.ExtractionError, "starts it again", document.extract_all)
        self.assertEqual(document.extract_page(0), "plain words\n")

    def test_threads_share_one_child(self):
        child = running_child()
        with ThreadPoolExecutor(4) as pool:
            texts = list(pool.map(lambda name: Document(f"input/{name}.pdf").extract_all(), ["book", "plain"] * 4))
        self.assertEqual(texts, [made("book.txt"), made("plain.txt")] * 4)
        self.assertIs(running_child(), child)

    def test_says_how_to_install_the_program(self):
        code = "import glyphmend; glyphmend.Document('input/plain.pdf')"
        result = subprocess.run([sys.executable, "-c", code], env={**os.environ, "PATH": ""}, capture_output=True)
        self.assertIn(b"npm install --global", result.stderr)


if __name__ == "__main__":
    unittest.main()
