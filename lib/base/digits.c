#include "base/digits.h"

#include "base/decimal.h"

#define UNITS(d)                                                                                   \
	0x00##d, 0x01##d, 0x02##d, 0x03##d, 0x04##d, 0x05##d, 0x06##d, 0x07##d, 0x08##d, 0x09##d
#define TENS(d)                                                                                    \
	UNITS(00##d), UNITS(01##d), UNITS(02##d), UNITS(03##d), UNITS(04##d), UNITS(05##d),        \
		UNITS(06##d), UNITS(07##d), UNITS(08##d), UNITS(09##d)
#define HUNDREDS(d)                                                                                \
	TENS(00##d), TENS(01##d), TENS(02##d), TENS(03##d), TENS(04##d), TENS(05##d), TENS(06##d), \
		TENS(07##d), TENS(08##d), TENS(09##d)

const uint32_t four_digit_table[10000] = {HUNDREDS(00), HUNDREDS(01), HUNDREDS(02), HUNDREDS(03),
					  HUNDREDS(04), HUNDREDS(05), HUNDREDS(06), HUNDREDS(07),
					  HUNDREDS(08), HUNDREDS(09)};

static char *put_eight_digits(char *out, uint64_t value)
{
	store_word(out, spread_digits((uint32_t)(value % 100000000)) | REPEAT_BYTE('0'));
	return out + 8;
}

char *put_long_uint(char *out, uint64_t value)
{
	uint64_t upper = value / 100000000;
	if (upper < 100000000)
		return put_eight_digits(put_short_uint(out, (uint32_t)upper), value);
	return put_eight_digits(
		put_eight_digits(put_short_uint(out, (uint32_t)(upper / 100000000)), upper), value);
}

char *insert_point(char *start, char *end, int decimals)
{
	for (; decimals && end - start > 1 && end[-1] == '0'; decimals--)
		end--;
	size_t length = (size_t)(end - start), fraction = (size_t)decimals;
	if (!fraction || *start == '0')
		return end;
	if (length > fraction) {
		memmove(end - fraction + 1, end - fraction, fraction);
		*(end - fraction) = '.';
		return end + 1;
	}
	memmove(start + 2 + fraction - length, start, length);
	memset(start, '0', 2 + fraction - length);
	start[1] = '.';
	return start + 2 + fraction;
}
