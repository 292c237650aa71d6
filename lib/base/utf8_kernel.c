#include "base/utf8.h"

size_t KERNEL(measure_ascii_blocks)(Span text)
{
	size_t done = 0;
	while (text.length - done >= ASCII_BLOCK_BYTES &&
	       is_ascii(text.text + done, ASCII_BLOCK_BYTES))
		done += ASCII_BLOCK_BYTES;
	return done;
}
