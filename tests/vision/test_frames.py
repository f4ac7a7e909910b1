import av
import numpy as np
import pytest

from juse.vision.frames import Frame, shrink
from tests.footage import HEIGHT, WIDTH, picture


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


def test_a_thumbnail_averages_noise_away():
    noise = np.random.default_rng(0).integers(0, 256, (540, 960, 1), np.uint8).repeat(3, axis=2)
    assert decoded(noise, "yuv420p").thumbnail(80).std() < noise.std() / 8


def test_shrinking_keeps_things_where_they_were():
    image = np.zeros((1081, 1921), np.uint8)
    image[540:, 960:] = 200
    small = shrink(image, (100, 56))
    assert small[:27].max() == small[:, :49].max() == 0
    assert small[29:, 51:].min() == 200
