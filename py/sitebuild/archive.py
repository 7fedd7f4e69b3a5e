"""Archives whose bytes depend on nothing but their contents."""

import gzip
import io
import tarfile

from sitebuild.project import Files


def tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, contents in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(contents)
            archive.addfile(member, io.BytesIO(contents))
    return buffer.getvalue()


def untar(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {
            member.name: data[member.offset_data : member.offset_data + member.size]
            for member in archive
        }


def compress(data: bytes) -> bytes:
    buffer = io.BytesIO()
    # Unlike gzip.compress, GzipFile writes the same header on every system.
    with gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as stream:
        stream.write(data)
    return buffer.getvalue()
