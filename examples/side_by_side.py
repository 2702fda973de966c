"""Put pictures side by side, at one height: side_by_side.py PICTURE... OUT."""

import sys

from PIL import Image

WIDTH = 1700

pictures = list(map(Image.open, sys.argv[1:-1]))
height = round(WIDTH / sum(picture.width / picture.height for picture in pictures))
row, left = Image.new("RGB", (WIDTH, height), "white"), 0
for picture in pictures:
    width = picture.width * height // picture.height
    row.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (left, 0))
    left += width
row.quantize(256, Image.Quantize.FASTOCTREE).save(sys.argv[-1], optimize=True)
