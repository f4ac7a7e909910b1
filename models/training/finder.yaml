# A one-scale YOLO pose model. Pictures are scaled to suit it, so it needs no pyramid of heads, and
# plain convolutions with ReLU are what a CPU trains and runs fastest.
nc: 3
kpt_shape: [8, 3]
reg_max: 8
activation: nn.ReLU()
backbone:
  - [-1, 1, Conv, [32, 6, 4, 1]] # 1/4
  - [-1, 1, Conv, [48, 3, 2]] # 1/8
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [96, 3, 2]] # 1/16
  - [-1, 2, Bottleneck, [96, True, 1, [3, 3], 0.67]]
  - [-1, 1, Conv, [128, 3, 2]] # 1/32
  - [-1, 1, Bottleneck, [128, True, 1, [3, 3], 0.75]]
  - [-1, 1, SPPF, [128, 3]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [96, 1, 1]]
  - [-1, 1, Bottleneck, [96, True, 1, [3, 3], 1.0]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
