"""What both tasks' neural models share: devices, pretrained encoders and the training loop."""
