#include "base/decimal.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>

const int64_t powers_of_ten[19] = {1,
				   10,
				   100,
				   1000,
				   10000,
				   100000,
				   1000000,
				   10000000,
				   100000000,
				   1000000000,
				   10000000000,
				   100000000000,
				   1000000000000,
				   10000000000000,
				   100000000000000,
				   1000000000000000,
				   10000000000000000,
				   100000000000000000,
				   1000000000000000000};

double pow10_real(int exponent)
{
	double power = 1;
	for (; exponent > 18; exponent -= 18)
		power *= 1e18;
	return power * (double)powers_of_ten[exponent];
}

bool scale_units_up(int64_t units, int decimals, int64_t *scaled)
{
	for (; decimals > 0 && units; decimals--) {
		if (units > MAX_UNITS / 10 || units < -MAX_UNITS / 10)
			return false;
		units *= 10;
	}
	*scaled = units;
	return true;
}

int64_t scale_units_down(int64_t units, int decimals)
{
	if (decimals > 18)
		return units > 0;
	int64_t divisor = powers_of_ten[decimals];
	return units / divisor + (units % divisor > 0);
}

/* Reads what follows the digits: nothing, or an exponent. */
static bool parse_exponent(const char *cursor, const char *end, int64_t *exponent)
{
	*exponent = 0;
	if (cursor == end)
		return true;
	if ((*cursor++ | 0x20) != 'e' || cursor == end)
		return false;
	int sign = *cursor == '-' ? -1 : 1;
	cursor += *cursor == '-' || *cursor == '+';
	if (cursor == end)
		return false;
	for (; cursor < end && is_digit(*cursor); cursor++)
		*exponent = MIN(*exponent * 10 + (*cursor - '0'), 100000);
	*exponent *= sign;
	return cursor == end;
}

/* Sets `number` to units * 10^exponent. */
static DecimalStatus normalise_decimal(int64_t units, int64_t exponent, Decimal *number)
{
	for (; exponent < 0 && units && units % 10 == 0; exponent++)
		units /= 10;
	if (exponent < -MAX_DECIMALS && units) {
		units = scale_units_down(units, (int)MIN(-exponent - MAX_DECIMALS, 19));
		exponent = -MAX_DECIMALS;
		number->is_rounded = true;
	}
	number->decimals = units && exponent < 0 ? (int)-exponent : 0;
	return scale_units_up(units, (int)MIN(MAX(exponent, 0), 19), &number->units)
		       ? DECIMAL_OK
		       : DECIMAL_OVERFLOW;
}

DecimalStatus decimal_parse(Span text, Decimal *number)
{
	const char *cursor = text.text, *end = cursor + text.length;
	bool is_negative = cursor < end && *cursor == '-', is_fraction = false, digits = false;
	int64_t units = 0, shift = 0, exponent;
	*number = (Decimal){0};
	for (cursor += cursor < end && (is_negative || *cursor == '+'); cursor < end; cursor++) {
		if (is_digit(*cursor) && units < MAX_UNITS / 10) {
			units = units * 10 + (*cursor - '0');
			shift -= is_fraction;
			digits = true;
		} else if (is_digit(*cursor)) {
			number->is_rounded |= *cursor != '0';
			shift += !is_fraction;
		} else if ((*cursor == '.' || *cursor == ',') && !is_fraction) {
			is_fraction = true;
		} else {
			break;
		}
	}
	if (!digits || !parse_exponent(cursor, end, &exponent))
		return DECIMAL_INVALID;
	return normalise_decimal(is_negative ? -units : units + number->is_rounded,
				 exponent + shift, number);
}

double decimal_to_double(Decimal number)
{
	return (double)number.units / pow10_real(number.decimals);
}

bool is_number(Span text)
{
	Decimal number;
	return decimal_parse(text, &number) != DECIMAL_INVALID;
}

bool is_plain_decimal(Span text)
{
	size_t first = span_starts_with(text, "-");
	for (size_t i = first; i < text.length; i++)
		if (!is_digit(text.text[i]) &&
		    (text.text[i] != '.' || i == first || i + 1 == text.length))
			return false;
	return is_number(text) &&
	       (text.text[first] != '0' || first + 1 == text.length || text.text[first + 1] == '.');
}

bool parse_real(Span text, double *value)
{
	char copy[512];
	if (text.length >= sizeof copy || !is_number(text))
		return false;
	for (size_t i = 0; i < text.length; i++)
		copy[i] = (char)(text.text[i] == ',' ? '.' : text.text[i]);
	copy[text.length] = '\0';
	*value = strtod(copy, NULL);
	return isfinite(*value);
}

bool parse_uint(Span text, uint64_t max, uint64_t *count)
{
	Decimal number;
	if (span_contains(text, ',') || decimal_parse(text, &number) != DECIMAL_OK ||
	    number.decimals || number.is_rounded || number.units < 0 ||
	    (uint64_t)number.units > max)
		return false;
	*count = (uint64_t)number.units;
	return true;
}
