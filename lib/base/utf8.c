#include "base/utf8.h"

uint32_t utf8_decode(Span *text)
{
	static const uint32_t min_codes[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *bytes = (const unsigned char *)text->text;
	size_t length = bytes[0] < 0xc0 ? 1 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
	uint32_t code = length == 1 ? bytes[0] : bytes[0] & 0xffU >> length;
	bool is_valid = length <= text->length && (length > 1 || code < 0x80);
	for (size_t i = 1; is_valid && i < length; i++) {
		is_valid = bytes[i] >> 6 == 2;
		code = code << 6 | (bytes[i] & 0x3f);
	}
	bool is_surrogate = code >= 0xd800 && code < 0xe000;
	is_valid &= code >= min_codes[length] && code < INVALID_CODE_POINT && !is_surrogate;
	*text = span_skip(*text, is_valid ? length : 1);
	return is_valid ? code : INVALID_CODE_POINT;
}

size_t utf8_measure_plain_prefix(Span text)
{
	enum { SHORT_RUN = 16 };
	for (size_t done = 0; done < text.length;) {
		done += BEST_KERNEL(measure_ascii_blocks)(span_skip(text, done));
		for (size_t end = MIN(done + ASCII_BLOCK_BYTES, text.length); done < end;) {
			Span rest = span_skip(text, done);
			if (rest.length >= SHORT_RUN && is_ascii(rest.text, SHORT_RUN)) {
				done += SHORT_RUN;
				continue;
			}
			while (rest.length > 1 && is_ascii(rest.text, 1))
				rest = span_skip(text, ++done);
			uint32_t code = utf8_decode(&rest);
			if (!code || code == BYTE_ORDER_MARK || code == INVALID_CODE_POINT)
				return done;
			done = text.length - rest.length;
		}
	}
	return text.length;
}
