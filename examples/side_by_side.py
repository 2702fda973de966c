"""Put two pictures of one size side by side: side_by_side.py LEFT RIGHT OUT."""

import sys

from PIL import Image

left, right = map(Image.open, sys.argv[1:3])
both = Image.new("RGB", (2 * left.width, left.height))
both.paste(left)
both.paste(right, (left.width, 0))
both.resize((both.width * 2 // 3, both.height * 2 // 3)).quantize(128).save(sys.argv[3])
