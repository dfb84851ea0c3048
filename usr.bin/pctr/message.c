/* SPDX-License-Identifier: ISC */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util.h"

/* Room for the longest event's text and the words around it. */
#define MESSAGE_SIZE	8192

int		failure_status = 1;
static char	reason[MESSAGE_SIZE];

size_t
utf8_length(const char *text)
{
	static const uint32_t	 least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char	*s = (const unsigned char *)text;
	uint32_t		 c;
	size_t			 i, n;

	if (*s < 0x80)
		return *s != '\0';
	if (*s < 0xc0 || *s >= 0xf8)
		return 0;
	n = *s < 0xe0 ? 2 : *s < 0xf0 ? 3 : 4;
	c = *s & (0x7fU >> n);
	for (i = 1; i < n; i++) {
		if ((s[i] & 0xc0) != 0x80)
			return 0;
		c = c << 6 | (s[i] & 0x3fU);
	}
	if (c < least[n] || c > 0x10ffff || (c >= 0xd800 && c < 0xe000))
		return 0;
	return n;
}

/* Length of the run of characters at s that no terminal acts on. */
static size_t
harmless_run(const char *text)
{
	const unsigned char	*s = (const unsigned char *)text;
	size_t			 i = 0, n;

	while (s[i] >= ' ' && s[i] != 0x7f) {
		n = s[i] < 0x80 ? 1 : utf8_length(text + i);
		if (n == 0 || (s[i] == 0xc2 && s[i + 1] < 0xa0))
			break;
		i += n;
	}
	return i;
}

void
put_text(FILE *fp, const char *s)
{
	size_t	n;

	while (*s != '\0') {
		n = harmless_run(s);
		fwrite(s, 1, n, fp);
		s += n;
		if (*s != '\0') {
			putc('?', fp);
			s++;
		}
	}
}

void
set_failure(const char *fmt, ...)
{
	char	text[MESSAGE_SIZE];
	va_list	ap;

	va_start(ap, fmt);
	vsnprintf(text, sizeof(text), fmt, ap);
	va_end(ap);
	memcpy(reason, text, strlen(text) + 1);
}

const char *
failure(void)
{
	return reason;
}

static void PRINTF(1, 0)
vnote(const char *fmt, va_list ap)
{
	char	text[MESSAGE_SIZE], *s;

	vsnprintf(text, sizeof(text), fmt, ap);
	for (s = text; *(s += harmless_run(s)) != '\0'; s++)
		*s = '?';
	fprintf(stderr, "pctr: %s\n", text);
	fflush(stderr);
}

void
note(const char *fmt, ...)
{
	va_list	ap;

	va_start(ap, fmt);
	vnote(fmt, ap);
	va_end(ap);
}

void
die(const char *fmt, ...)
{
	va_list	ap;

	va_start(ap, fmt);
	vnote(fmt, ap);
	va_end(ap);
	exit(failure_status);
}
