import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from support.samples import POND, TRUTH
from tenwater_bot.api import Reader, TenwaterError, read_image
from tenwater_bot.storage.images import from_pillow, load_image
from tenwater_bot.storage.inputs import images_in

X, Y, WIDTH, HEIGHT = TRUTH["pond.png"]["region"]


def with_alpha(image, alpha):
    image.putalpha(alpha)
    return image


def turned(image, path):
    exif = Image.Exif()
    exif[274] = 6
    image.rotate(90, expand=True).save(path, "JPEG", exif=exif)


FORMS = {
    "palette": lambda image, path: image.quantize(256).save(path, "PNG"),
    "alpha": lambda image, path: with_alpha(image, 255).save(path, "PNG"),
    "alpha all zero": lambda image, path: with_alpha(image, 0).save(path, "PNG"),
    "16-bit": lambda image, path: path.write_bytes(cv2.imencode(".png", np.asarray(image) * np.uint16(257))[1]),
    "16-bit grey": lambda image, path: Image.fromarray(np.asarray(image.convert("L")) * np.uint16(257)).save(
        path, "PNG"
    ),
    "JPEG": lambda image, path: image.save(path, "JPEG", quality=60),
    "JPEG with a rotation tag": turned,
    "WebP": lambda image, path: image.save(path, "WEBP"),
    "BMP": lambda image, path: image.save(path, "BMP"),
    "GIF": lambda image, path: image.save(path, "GIF"),
    "TIFF": lambda image, path: image.save(path, "TIFF", compression="tiff_lzw"),
    "AVIF": lambda image, path: image.save(path, "AVIF", speed=10),
    "cropped": lambda image, path: image.crop((X, Y, X + WIDTH, Y + HEIGHT)).save(path, "PNG"),
    "halved": lambda image, path: image.reduce(2).save(path, "PNG"),
    "doubled": lambda image, path: image.resize((image.width * 2, image.height * 2)).save(path, "BMP"),
    "tinted": lambda image, path: Image.fromarray((np.asarray(image) * (1, 0.8, 0.6)).astype(np.uint8)).save(
        path, "PNG"
    ),
}


@pytest.mark.slow_after(4)
@pytest.mark.parametrize("form", FORMS)
def test_a_screenshot_is_read_however_it_was_saved(form, tmp_path, cli):
    path = tmp_path / "截图 é [1].dat"
    FORMS[form](Image.open(POND).convert("RGB"), path)
    assert str(read_image(path).board) == TRUTH["pond.png"]["board"]
    assert cli("calibrate", "--image", POND, "--profile", "pond", "--yes").status == 0
    assert str(read_image(path, "pond").board) == TRUTH["pond.png"]["board"]


@pytest.mark.filterwarnings("ignore:Corrupt EXIF|Truncated File")  # as this test opens a JPEG itself
@pytest.mark.parametrize("form", ["PNG", "WEBP", "JPEG"])
def test_damaged_exif_data_costs_no_pixels(form):
    image, exif = Image.open(POND).convert("RGB").resize((24, 16)), Image.Exif()
    exif[271], exif[274] = "a phone", 1
    whole = exif.tobytes()

    def saved(data):
        image.save(file := io.BytesIO(), form, exif=data)
        return file.getvalue()

    clean = load_image(saved(whole))
    for data in [*(whole[:length] for length in range(7, len(whole))), b"Exif\0\0not a TIFF header"]:
        assert np.array_equal(load_image(saved(data)), clean)
        assert np.array_equal(from_pillow(Image.open(io.BytesIO(saved(data)))), clean)


def test_a_callers_image_is_turned_without_being_changed():
    turned(Image.open(POND).convert("RGB"), "turned.jpg")
    image = Image.open("turned.jpg")
    size = image.size
    assert from_pillow(image).shape[:2] == size == image.size != size[::-1]


def huge_header():
    chunk = b"IHDR" + struct.pack(">II5B", 11_000, 10_000, 8, 2, 0, 0, 0)
    return POND.read_bytes()[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + POND.read_bytes()[33:200]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not an image"),
        (b"hello", "is not an image"),
        (POND.read_bytes()[:9000], "cut off"),
        (huge_header(), "100 megapixels"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(64), "HEIC format.*Save it as PNG"),
        (b"%PDF-1.7" + bytes(64), "PDF format"),
    ],
    ids=["empty", "text", "cut off", "huge", "HEIC", "PDF"],
)
def test_a_bad_image_names_the_file_and_the_cause(content, cause, tmp_path):
    (tmp_path / "bad.png").write_bytes(content)
    with pytest.raises(TenwaterError, match=f"bad.png: .*{cause}"):
        read_image("bad.png")


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (150, 150)])
def test_a_tiny_image_has_no_board(size, cli):
    Image.effect_noise(size, 60).save("tiny.png")
    cli("calibrate", "--image", POND, "--yes")
    assert read_image("tiny.png").board is None


def test_a_folder_is_taken_in_natural_order_without_other_files(tmp_path):
    for name in ("shot10.png", "Shot2.JPG", "notes.txt"):
        (tmp_path / name).write_text("x")
    (tmp_path / "shot3").write_bytes(POND.read_bytes())
    assert [path.name for path in images_in(tmp_path)] == ["Shot2.JPG", "shot3", "shot10.png"]


def test_a_huge_picture_is_read_shrunk_and_its_places_are_given_in_its_own_pixels(cli, monkeypatch):
    whole = read_image(POND)
    monkeypatch.setattr("tenwater_bot.storage.images.MAX_READ_PIXELS", 400_000)
    reader = Reader()
    seen, (line,) = reader.read(POND), cli("read", POND, "--json").lines
    assert seen.board == whole.board and reader._last.grid.region.width < whole.region[2] * 0.6
    assert [*seen.region, *line["region"]] == pytest.approx(whole.region * 2, abs=6)
    assert reader.pixel((1, 1)) == pytest.approx([at + whole.region[2] / 12 for at in whole.region[:2]], abs=6)
