/* SPDX-License-Identifier: ISC */

/* Text that roff shows as it is, whatever it holds. */

#include <ctype.h>
#include <string.h>

#include "pctrgen.h"

#define LINE_LENGTH	72

static void
put_escaped(FILE *fp, const char *s, size_t length)
{
	const char	*end = s + length;
	unsigned int	 c;
	size_t		 i, n;

	for (; s < end; s += n) {
		c = (unsigned char)*s;
		if ((n = utf8_length(s)) == 0 || c < ' ' || c == 0x7f) {
			putc('?', fp);
			n = 1;
		} else if (n > 1) {
			c &= 0x7fU >> n;
			for (i = 1; i < n; i++)
				c = c << 6 | (s[i] & 0x3f);
			fprintf(fp, "\\[u%04X]", c < 0xa0 ? 0xfffd : c);
		} else if (c == '\\')
			fputs("\\e", fp);
		else if (c == '"')
			fputs("\\(dq", fp);
		else
			putc((int)c, fp);
	}
}

void
roff_text(FILE *fp, const char *s)
{
	size_t	column = 0, length;
	bool	stop = false;

	for (; *(s += strspn(s, " ")) != '\0'; s += length) {
		length = strcspn(s, " ");
		if (column > 0 && (column + length >= LINE_LENGTH ||
		    (stop && !islower((unsigned char)*s)))) {
			putc('\n', fp);
			column = 0;
		}
		if (column > 0)
			putc(' ', fp);
		else if (*s == '.' || *s == '\'')
			fputs("\\&", fp);
		put_escaped(fp, s, length);
		column += length + 1;
		stop = s[length - 1] == '.';
	}
	if (column > 0)
		putc('\n', fp);
}

void
roff_argument(FILE *fp, const char *s)
{
	bool	blanks = strchr(s, ' ') != NULL;

	/* The \& keeps it from being taken for a macro or for punctuation. */
	fputs(blanks ? " \"\\&" : " \\&", fp);
	put_escaped(fp, s, strlen(s));
	if (*s != '\0' && ispunct((unsigned char)s[strlen(s) - 1]))
		fputs("\\&", fp);
	if (blanks)
		putc('"', fp);
}
