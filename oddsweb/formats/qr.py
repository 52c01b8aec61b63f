"""QR codes, for passing a link across the table."""

import io

import segno


def qr_code(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="l")


def qr_svg(url: str) -> bytes:
    drawing = io.BytesIO()
    qr_code(url).save(drawing, kind="svg", scale=6, light="#fff", xmldecl=False)
    return drawing.getvalue()
