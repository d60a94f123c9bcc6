"""A content package: a zip file with its pictures as PNG."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZipFile

from quizgen.rendering.output import GroupedSpool, Output
lazy from quizgen.rendering.typst_compiler import rasterize_svgs

_ZIP64_THRESHOLD = 1 << 30  # bytes; a member of twice this needs ZIP64, which some importers lack


@dataclass(frozen=True)
class ContentPackage:
    """Every member has the zip format's earliest date, so the same set gives the same bytes."""

    archive: ZipFile
    svgs: GroupedSpool[str]  # by the member name of the PNG

    def add_member(self, name: str, chunks: Iterable[bytes], estimated_size: int = 0) -> None:
        with self.archive.open(name, "w", force_zip64=estimated_size > _ZIP64_THRESHOLD) as member:
            member.writelines(chunks)

    def add_pictures(self, svgs: Mapping[str, str]) -> None:
        """Add each SVG as `pictures/NAME.png`, unless the package has that name already."""
        for name, svg in svgs.items():
            if (member_name := f"pictures/{name}.png") not in self.svgs.groups:
                self.svgs.add_content(member_name, svg.encode())


@contextmanager
def open_package(output: Output, name: str, workers: int | None) -> Iterator[ContentPackage]:
    """Create the package `name`. Pictures are rasterized last, as Typst's threads prevent forks."""
    with (
        output.open_file(name) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        output.open_scratch() as scratch,
    ):
        package = ContentPackage(archive, GroupedSpool(scratch))
        yield package
        if pictures := package.svgs.groups:
            svgs = (svg.decode() for each in pictures for svg in package.svgs.read_group(each))
            for picture, png in zip(pictures, rasterize_svgs(svgs, workers), strict=True):
                package.add_member(picture, [png])
