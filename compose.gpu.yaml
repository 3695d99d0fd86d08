# Gives both workers an NVIDIA GPU, and a torch that can use it. See docs/devices.md.
# It is a file apart, since Docker starts no container that reserves a GPU on a host without one.
x-gpu: &gpu
  build:
    context: .
    args:
      TORCH_INDEX: https://pypi.org/simple
  deploy:
    resources:
      reservations:
        devices:
          - { driver: nvidia, count: 1, capabilities: [gpu] }

services:
  worker: *gpu
  trainer: *gpu
