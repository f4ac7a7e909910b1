import av
import cv2
import numpy as np
import pytest
from av.video.reformatter import ColorRange, Colorspace

from juse.vision.sources.frames import Frame
from juse.vision.sources.video import VideoFile
from juse.web.footage.writer import StretchWriter

COLOURS = np.array([[(30, 30, 220), (60, 140, 20)], [(250, 250, 250), (8, 8, 8)]], np.uint8)


def decoded(pixel_format, colours, levels):
    def frame(image, time):
        picture = av.VideoFrame.from_ndarray(image, "bgr24").reformat(
            format=pixel_format, dst_colorspace=colours, dst_color_range=levels
        )
        return Frame.from_decoded(picture, time)

    return frame


CAMERAS = {
    "bgr": Frame.from_bgr,
    "jpeg": lambda image, time: Frame.from_jpeg(cv2.imencode(".jpg", image)[1].tobytes(), time),
    "601": decoded("yuv420p", Colorspace.ITU601, ColorRange.MPEG),
    "709": decoded("yuv420p", Colorspace.ITU709, ColorRange.MPEG),
    "709, full range": decoded("yuv420p", Colorspace.ITU709, ColorRange.JPEG),
    "10 bits": decoded("yuv422p10le", Colorspace.ITU709, ColorRange.MPEG),
}


@pytest.mark.parametrize("size", [(640, 360), (1280, 720)])
@pytest.mark.parametrize("camera", CAMERAS)
def test_a_recording_keeps_its_camera_s_colours_and_times(camera, size, tmp_path):
    image = cv2.resize(COLOURS, size, interpolation=cv2.INTER_NEAREST)
    frames = [CAMERAS[camera](image, 7 + time) for time in (0, 0.25, 0.75)]
    writer = StretchWriter(path := tmp_path / "stretch.mp4", frames[0])
    for frame in frames:
        writer.write(frame)
    writer.close()
    recorded = list(VideoFile(path).frames())
    assert [frame.time for frame in recorded] == pytest.approx([0, 0.25, 0.75])
    assert cv2.resize(recorded[-1].bgr(), (2, 2)).astype(int) == pytest.approx(COLOURS, abs=6)
