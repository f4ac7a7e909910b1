"""One film, saved again in each of the ways that people's cameras and programs save video."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import av
import cv2
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

BT2020_MATRIX = 9  # FFmpeg's number for it in a stream
QUICKLY = {
    "libx264": {"preset": "ultrafast", "crf": "20"},
    "libx265": {"preset": "ultrafast", "crf": "20", "x265-params": "log-level=none:bframes=2"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "crf": "24", "b": "0"},
    "mjpeg": {"qmin": "3", "qmax": "3"},
}
# ITU-R BT.2087, in the order blue, green, red.
TO_WIDE_PRIMARIES = np.array(
    [[0.8956, 0.0880, 0.0164], [0.0114, 0.9195, 0.0691], [0.0433, 0.3293, 0.6274]], np.float32
)


@dataclass(frozen=True)
class Kind:
    name: str
    container: str
    codec: str = "libx264"
    height: int = 720
    transfer: ColorTrc | None = None
    rotation: int = 0
    variable_rate: bool = False
    sound: str | None = None

    def __str__(self):
        traits = {
            f"HDR {self.transfer and self.transfer.name}": self.transfer,
            "rotated": self.rotation,
            "variable rate": self.variable_rate,
            "sound": self.sound,
        }
        return ", ".join(
            [f"{self.codec} in {self.container}", f"{self.height}p", *filter(traits.get, traits)]
        )


KINDS = [
    Kind("1080p with sound.mp4", "mp4", height=1080, sound="aac"),
    Kind("IMG_0042.MOV", "mov", "libx265", transfer=ColorTrc.ARIB_STD_B67, rotation=-90),
    Kind("hdr10.mkv", "matroska", "libx265", transfer=ColorTrc.SMPTE2084),
    Kind("ක්‍රීඩාව <b>#1%.webm", "webm", "libvpx-vp9", variable_rate=True, sound="libopus"),
    Kind("-webcam", "avi", "mjpeg", sound="pcm_s16le"),
    Kind("4K upside down.mp4", "mp4", height=2160, rotation=180),
]


def unevenly(frames, seed=0):
    """Bursts and stalls of up to a third of a second, as a phone makes in dim light."""
    random, due = Random(seed), 0
    for time, image in frames:
        if time >= due:
            due = time + random.choice([0, 0, 0.1, 0.1, 0.3])
            yield time, image


def save_as(kind, frames, path, rate=15):
    """`frames` are times with upright BGR pictures. Returns the times of those that were kept."""
    times, stream, sound = [], None, None
    with path.open("wb") as file, av.open(file, "w", kind.container) as video:
        for time, image in unevenly(frames) if kind.variable_rate else frames:
            frame = _stored(kind, image)
            if stream is None:
                stream = _add_stream(video, kind, frame, rate)
                sound = kind.sound and video.add_stream(kind.sound, rate=48_000, layout="stereo")
            frame.pts, frame.time_base = round(time * rate), Fraction(1, rate)
            video.mux(stream.encode(frame))
            times.append(time)
        video.mux(stream.encode())
        if sound:
            video.mux([*sound.encode(_hum(times[-1])), *sound.encode()])
    return times


def _add_stream(video, kind, frame, rate):
    stream = video.add_stream(kind.codec, rate=rate, options=QUICKLY[kind.codec])
    stream.width, stream.height, stream.pix_fmt = frame.width, frame.height, frame.format.name
    if kind.rotation:
        stream.set_display_rotation(kind.rotation)
    if kind.transfer:
        encoder = stream.codec_context
        encoder.color_trc, encoder.color_primaries = kind.transfer, ColorPrimaries.BT2020
        encoder.colorspace, encoder.color_range = BT2020_MATRIX, ColorRange.MPEG
    return stream


def _stored(kind, image):
    width = round(image.shape[1] * kind.height / image.shape[0])
    image = np.ascontiguousarray(np.rot90(image, -kind.rotation // 90))
    width, height = (kind.height, width) if kind.rotation % 180 else (width, kind.height)
    if kind.transfer:
        frame = av.VideoFrame.from_ndarray(_as_hdr(image, kind.transfer), "bgr24")
        wide = {"dst_colorspace": Colorspace.BT2020, "dst_color_range": ColorRange.MPEG}
        return frame.reformat(width, height, "yuv420p10le", **wide)
    planes = "yuvj420p" if kind.codec == "mjpeg" else "yuv420p"
    return av.VideoFrame.from_ndarray(image, "bgr24").reformat(width, height, planes)


def _as_hdr(image, transfer):
    """ITU-R BT.2408: white goes to 203 nits."""
    linear = cv2.LUT(image, (np.linspace(0, 1, 256) ** 2.4 * 65535).astype(np.uint16))
    nits = np.linspace(1e-6, 203, 65536)
    if transfer == ColorTrc.SMPTE2084:
        power = (nits / 10_000) ** (2610 / 16384)
        signal = ((3424 + 2413 * 32 * power) / (4096 + 2392 * 32 * power)) ** (2523 / 32)
    else:
        scene = (nits / 1000) ** (1 / 1.2)
        bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
        signal = np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)
    return (255 * signal).round().astype(np.uint8)[cv2.transform(linear, TO_WIDE_PRIMARIES)]


def _hum(seconds):
    wave = 0.2 * np.sin(np.arange(round(48_000 * seconds)) * 2 * np.pi * 440 / 48_000)
    hum = av.AudioFrame.from_ndarray(np.stack([wave, wave]).astype(np.float32), "fltp", "stereo")
    hum.sample_rate, hum.pts = 48_000, 0
    return hum
