"""Carrying a half-done move over to rules that were edited under it, where they say how."""

from companion.engine.progress import Frame, Progress
from companion.packs.pack import Pack


def carried_over(progress: Progress, pack: Pack) -> Progress:
    for source, digest in progress.digests.items():
        routine = pack.find(source)
        for edition in routine.earlier if routine else ():
            if edition.digest == digest:
                frames = (
                    _moved(frame, edition.moved) if frame.source == source else frame for frame in progress.frames
                )
                progress = progress.but(frames=tuple(frames), digests=progress.digests | {source: pack.digest(source)})
    return progress


def _moved(frame: Frame, moved: dict[str, str]) -> Frame:
    place = f"{frame.path}.{frame.index}"
    path, _, index = moved.get(place, place).rpartition(".")
    return frame.but(path=path, index=int(index))
