import weakref

import av
import cv2
import numpy as np
import pytest

from juse.vision.sources.frames import Frame, SourceError, shrink
from support.footage import HEIGHT, WIDTH, picture


def decoded(image, pixel_format):
    raw = av.VideoFrame.from_ndarray(image, "bgr24").reformat(format=pixel_format)
    return Frame.from_decoded(raw, 1.5)


def test_a_colour_image_is_wrapped_as_it_is():
    image = picture(0)
    frame = Frame.from_bgr(image, 2.5)
    assert (frame.time, frame.size) == (2.5, (WIDTH, HEIGHT))
    assert frame.bgr() is image


def test_colour_is_converted_once():
    frame = decoded(picture(0), "yuv420p")
    assert frame.bgr() is frame.bgr()
    assert frame.bgr()[5, 5].tolist() == pytest.approx([0, 0, 255], abs=6)


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuvj422p", "nv12", "yuv420p10le", "rgb24"])
def test_every_pixel_format_gives_the_same_thumbnail(pixel_format):
    image = np.ascontiguousarray(picture(0)[:, :150])  # Decoders pad rows of this width.
    expected = Frame.from_bgr(image, 0).thumbnail(30)
    thumbnail = decoded(image, pixel_format).thumbnail(30)
    assert (thumbnail.shape, thumbnail.dtype) == ((19, 30), np.uint8)
    assert np.abs(thumbnail.astype(int) - expected).max() < 10


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuvj420p", "yuvj422p", "nv12", "yuv420p10le"])
@pytest.mark.parametrize("colours", ["ITU601", "ITU709"])
@pytest.mark.parametrize(
    "part", [np.s_[3:41, 7:60], np.s_[0:HEIGHT, 0:WIDTH], np.s_[95:96, 159:160]]
)
def test_a_painted_part_has_the_colours_of_the_whole(pixel_format, colours, part):
    raw = av.VideoFrame.from_ndarray(picture(0), "bgr24")
    raw = raw.reformat(format=pixel_format, dst_colorspace=colours)
    canvas = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    Frame.from_decoded(raw, 0).paint(canvas, *part)
    whole = Frame.from_decoded(raw, 0).bgr()[part].astype(int)
    assert np.abs(canvas[part] - whole).max() <= 2  # PyAV 19 rounds a tiny part otherwise.
    rows, columns = canvas[part].shape[:2]
    assert canvas.any(axis=2).sum() <= (rows + 2) * (columns + 2)


def test_a_thumbnail_averages_noise_away():
    noise = np.random.default_rng(0).integers(0, 256, (540, 960, 1), np.uint8).repeat(3, axis=2)
    assert decoded(noise, "yuv420p").thumbnail(80).std() < noise.std() / 8


def test_shrinking_keeps_things_where_they_were():
    image = np.zeros((1081, 1921), np.uint8)
    image[540:, 960:] = 200
    small = shrink(image, (100, 56))
    assert small[:27].max() == small[:, :49].max() == 0
    assert small[29:, 51:].min() == 200


def jpeg_of(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (333, 250)])
def test_a_jpeg_gives_the_picture_and_thumbnail_that_its_pixels_do(size):
    picture = cv2.resize(np.random.default_rng(1).integers(0, 256, (4, 6, 3), np.uint8), size)
    frame, plain = Frame.from_jpeg(jpeg_of(picture), 2.0), Frame.from_bgr(picture, 2.0)
    assert frame.size == size
    assert cv2.absdiff(frame.bgr(), picture).mean() < 2
    assert cv2.absdiff(frame.thumbnail(240), plain.thumbnail(240)).mean() < 2
    assert (frame.at(5.0).time, frame.at(5.0).jpeg, frame.time) == (5.0, frame.jpeg, 2.0)


@pytest.mark.parametrize("junk", [b"", b"<html>", b"\xff\xd8\xff\xe0\x00"])
def test_what_is_no_jpeg_is_refused(junk):
    with pytest.raises(SourceError, match="not a JPEG"):
        Frame.from_jpeg(junk, 0)


def test_a_jpeg_of_absurd_size_is_refused_unread():
    with pytest.raises(SourceError, match="8192 pixels"):
        Frame.from_jpeg(jpeg_of(np.zeros((8, 9000), np.uint8)), 0)


def test_a_jpeg_that_is_cut_off_still_has_its_size():
    whole = jpeg_of(np.random.default_rng(1).integers(0, 256, (240, 320, 3), np.uint8))
    assert Frame.from_jpeg(whole[:2000], 0).bgr().shape == (240, 320, 3)


@pytest.mark.parametrize("size", [(1920, 1080), (960, 540), (480, 270), (700, 394)])
@pytest.mark.parametrize("is_decoded", [False, True])
def test_a_jpeg_is_reduced_as_its_pixels_are(size, is_decoded):
    picture = cv2.resize(
        np.random.default_rng(1).integers(0, 256, (4, 6, 3), np.uint8), (1920, 1080)
    )
    frame = Frame.from_jpeg(jpeg_of(picture), 0)
    if is_decoded:
        frame.bgr()
    assert cv2.absdiff(frame.reduced(size), Frame.from_bgr(picture, 0).reduced(size)).mean() < 2


def test_a_packed_frame_gives_its_picture_and_holds_no_decoded_one():
    jpeg = cv2.imencode(".jpg", picture(0))[1].tobytes()
    for make in (lambda: Frame.from_jpeg(jpeg, 0), lambda: decoded(picture(0), "yuv420p")):
        frame = make()
        expected, colour, unpacked = frame.bgr().copy(), weakref.ref(frame.bgr()), frame.packed()
        del frame
        assert colour() is None
        assert np.array_equal(unpacked(), expected)
