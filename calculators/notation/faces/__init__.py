"""Face lists: the faces of a die, or the contents of a bag."""

from calculators.notation.faces.face_list import Face, FaceEntry, FaceList

__all__ = ["Face", "FaceEntry", "FaceList"]
