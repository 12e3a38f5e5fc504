"""The files that NumPy and SciPy write."""

import gzip
import io
import json
import tarfile
import zipfile
from fractions import Fraction
from typing import Any

from support import ProgramTest, is_there, needs

if is_there("scipy"):
    import numpy as np
    import scipy.io
    import scipy.sparse


@needs("scipy")
class DataFiles(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        random = np.random.default_rng(1)
        self.dense = random.integers(-99, 99, (12, 18)) / 8 * (random.random((12, 18)) < 0.15)
        self.sparse = scipy.sparse.csr_matrix(self.dense)

    def reads(self, expected: Any, *names: str) -> None:
        rows = json.loads(self.parseval("eval", f"load({json.dumps(names)[1:-1]})", "--format", "json"))
        wanted = np.asarray(expected, dtype=float).reshape(len(expected), -1)
        self.assertEqual([list(map(Fraction, row)) for row in rows], [list(map(Fraction, row)) for row in wanted], names)

    def refuses(self, cause: str, *names: str) -> None:
        self.assertIn(cause, self.parseval("eval", f"load({json.dumps(names)[1:-1]})", code=2))

    def refuses_damage(self, name: str, *, has_checksum: bool) -> None:
        whole = (self.folder / name).read_bytes()
        self.refuses("damaged", str(self.write("cut-" + name, whole[:-9])))
        if has_checksum:
            at = len(whole) * 2 // 3
            self.refuses("damaged", str(self.write("changed-" + name, whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1:])))

    def test_text_under_any_name_packed_or_not(self) -> None:
        text = io.BytesIO()
        scipy.io.mmwrite(text, self.sparse)
        table = "\n".join(" ".join(map(str, row)) for row in self.dense).encode()
        for content, names in ((text.getvalue(), ("a.mtx", "b.txt")), (table, ("c.dat", "d", "e.mat"))):
            for name in names:
                self.reads(self.dense, str(self.write(name, content)))
                self.reads(self.dense, str(self.write(name + ".GZ", gzip.compress(content))))
        self.refuses_damage("c.dat.GZ", has_checksum=True)

    def test_each_float16(self) -> None:
        halves = np.arange(0, 2**16, 7, dtype="u2").view("f2")
        for order in "<>":
            np.save(self.folder / "a.npy", halves[np.isfinite(halves)].astype(order + "f2"))
            self.reads(halves[np.isfinite(halves)], "a.npy")
        np.save(self.folder / "a.npy", halves)
        self.refuses("NaN or infinite", "a.npy")

    def test_arrays_in_npz(self) -> None:
        np.savez(self.folder / "one.npz", self.dense)
        np.savez_compressed(self.folder / "two.npz", A=self.dense, b=self.dense[:, 0])
        self.reads(self.dense, "one.npz")
        self.reads(self.dense[:, 0], "two.npz", "b")
        self.refuses("it holds A, b", "two.npz")
        self.refuses("no matrix named x", "two.npz", "x")
        self.refuses_damage("one.npz", has_checksum=True)

    def test_each_sparse_kind(self) -> None:
        for dtype in ("f8", "f4", "i2", bool):
            whole = (8 * self.sparse).astype(dtype)
            for kind in (whole, whole.tocsc(), whole.tocoo(), whole.todia(), whole.tobsr((2, 3))):
                scipy.sparse.save_npz(self.folder / "a.npz", kind)
                self.reads(kind.toarray(), "a.npz")
        scipy.sparse.save_npz(self.folder / "a.npz", scipy.sparse.coo_matrix(([1.0, 2, 4], ([0, 1, 0], [1, 0, 1]))))
        self.reads([[0, 5], [2, 0]], "a.npz")
        np.savez(self.folder / "a.npz", format="csr", shape=(2, 2), data=[1.0], indices=[2], indptr=[0, 1, 1])
        self.refuses("from 0 to 1", "a.npz")

    def test_mat(self) -> None:
        variables = {"S": self.sparse, "D": self.dense.astype("f4"), "n": np.int16(8 * self.dense), "Problem": {"A": self.sparse}}
        for packed in (False, True):
            scipy.io.savemat(self.folder / "a.mat", {**variables, "z": 1j, "text": "a"}, do_compression=packed)
            for name in ("S", "D", "Problem.A"):
                self.reads(self.dense, "a.mat", name)
            self.reads(8 * self.dense, "a.mat", "n")
            self.refuses("it holds S, D, n, Problem.A, z;", "a.mat")
            self.refuses("complex", "a.mat", "z")
            scipy.io.savemat(self.folder / "b.mat", {"S": self.sparse}, do_compression=packed)
            self.reads(self.dense, "b.mat")
            self.refuses_damage("b.mat", has_checksum=packed)
        scipy.io.savemat(self.folder / "a.mat", {"S": self.sparse, "D": self.dense}, format="4")
        self.reads(self.dense, "a.mat", "D")
        self.refuses("version 4", "a.mat", "S")

    def test_other_formats_are_named(self) -> None:
        scipy.io.hb_write(str(self.folder / "a.rua"), self.sparse[:, :12].tocsc())
        self.refuses("Harwell-Boeing", "a.rua")
        self.refuses("Harwell-Boeing", str(self.write("a.dat.gz", gzip.compress((self.folder / "a.rua").read_bytes()))))
        with tarfile.open(self.folder / "a.tar.gz", "w:gz") as tar, zipfile.ZipFile(self.folder / "a.xlsx", "w") as book:
            tar.add(self.folder / "a.rua")
            book.writestr("sheet.xml", "")
        self.refuses("tar archive", "a.tar.gz")
        self.refuses("zip file", "a.xlsx")
        self.refuses("by name", str(self.write("a.csv", "1")), "A")
