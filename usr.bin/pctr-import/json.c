/* SPDX-License-Identifier: ISC */

#include <string.h>
#include <strings.h>

#include "json.h"
#include "textfile.h"

#define MAX_DEPTH	32
#define BOM		"\xef\xbb\xbf"

struct reader {
	struct textfile		 text;
	struct json_list	*list;
	unsigned int		 depth;
	uint32_t		 arrays;	/* bit n: level n is an array */
};

static int	read_any(struct reader *, const char **);

static char
peek(struct reader *r)
{
	char	c;

	while ((c = *r->text.rest) != '\0' && strchr(" \t\r\n", c) != NULL) {
		r->text.line += c == '\n';
		r->text.rest++;
	}
	return c;
}

static bool
take(struct reader *r, char c)
{
	if (peek(r) != c)
		return false;
	r->text.rest++;
	return true;
}

static int
expected(struct reader *r, const char *what)
{
	return textfile_fail(&r->text, "bad JSON: expected %s%s", what,
	    peek(r) == '\0' ? " before the end of the file" : "");
}

/* The four digits after \u; returns the end of their UTF-8, or NULL. */
static char *
put_escape(char *to, const char *digits)
{
	char		hex[5];
	uint64_t	c;

	if (strspn(digits, "0123456789abcdefABCDEF") < 4)
		return NULL;
	snprintf(hex, sizeof(hex), "%.4s", digits);
	parse_uint(hex, 16, UINT16_MAX, &c);
	if (c < ' ' || (c >= 0xd800 && c < 0xe000))
		c = c < ' ' ? ' ' : '?';
	if (c >= 0x800) {
		*to++ = (char)(0xe0 | c >> 12);
		*to++ = (char)(0x80 | (c >> 6 & 0x3f));
	} else if (c >= 0x80)
		*to++ = (char)(0xc0 | c >> 6);
	*to++ = (char)(c < 0x80 ? c : 0x80 | (c & 0x3f));
	return to;
}

/* Decoded in place.  Control characters become spaces, so it is one line. */
static int
read_string(struct reader *r, const char **value)
{
	char	*from, *to, c;

	if (!take(r, '"'))
		return expected(r, "a string");
	*value = from = to = r->text.rest;
	while ((c = *from++) != '"') {
		if (c == '\0' || c == '\n')
			return textfile_fail(&r->text,
			    "bad JSON: a string has no end");
		if (c != '\\')
			*to++ = (char)((unsigned char)c < ' ' ? ' ' : c);
		else if ((c = *from++) == '"' || c == '\\' || c == '/')
			*to++ = c;
		else if (c != '\0' && strchr("bfnrt", c) != NULL)
			*to++ = ' ';
		else if (c == 'u' && (to = put_escape(to, from)) != NULL)
			from += 4;
		else
			return textfile_fail(&r->text,
			    "bad JSON: an unknown escape");
	}
	*to = '\0';
	r->text.rest = from;
	return 0;
}

static int
read_object(struct reader *r)
{
	struct json_object	o = { r->text.name, r->text.line, 0, NULL };
	struct json_member	m;

	if (take(r, '}'))
		return 0;
	do {
		if (read_string(r, &m.key) == -1)
			return -1;
		if (!take(r, ':'))
			return expected(r, "a colon");
		if (read_any(r, &m.value) == -1)
			return -1;
		o.members = xappend(o.members, o.nmembers, sizeof(m));
		o.members[o.nmembers++] = m;
	} while (take(r, ','));
	if (!take(r, '}'))
		return expected(r, "a comma or }");
	/* One array and, outside that, at most the file's own object. */
	if ((r->depth == 2 && r->arrays == 0x1) ||
	    (r->depth == 3 && r->arrays == 0x2)) {
		r->list->v = xappend(r->list->v, r->list->n, sizeof(o));
		r->list->v[r->list->n++] = o;
	}
	return 0;
}

static int
read_array(struct reader *r)
{
	const char	*ignored;

	if (take(r, ']'))
		return 0;
	do {
		if (read_any(r, &ignored) == -1)
			return -1;
	} while (take(r, ','));
	return take(r, ']') ? 0 : expected(r, "a comma or ]");
}

static int
read_nested(struct reader *r, bool array)
{
	uint32_t	outer = r->arrays;
	int		status;

	if (r->depth == MAX_DEPTH)
		return textfile_fail(&r->text, "JSON nested past the limit of "
		    "%d levels", MAX_DEPTH);
	r->text.rest++;
	r->arrays |= (uint32_t)array << r->depth++;
	status = array ? read_array(r) : read_object(r);
	r->depth--;
	r->arrays = outer;
	return status;
}

static int
read_any(struct reader *r, const char **value)
{
	char	c = peek(r);
	size_t	length;

	*value = NULL;
	if (c == '"')
		return read_string(r, value);
	if (c == '[' || c == '{')
		return read_nested(r, c == '[');
	if ((length = strspn(r->text.rest, "0123456789+-.Eaeflnrstu")) == 0)
		return expected(r, "a value");
	if (c != 'n')
		*value = xstrndup(r->text.rest, length);
	r->text.rest += length;
	return 0;
}

int
json_read(struct json_list *list, const char *path)
{
	struct reader	 r = { .list = list };
	const char	*ignored;

	if (textfile_open(&r.text, path) == -1)
		return -1;
	r.text.line = 1;
	if (strncmp(r.text.rest, BOM, strlen(BOM)) == 0)
		r.text.rest += strlen(BOM);
	if (peek(&r) != '[' && peek(&r) != '{')
		return expected(&r, "[ or {");
	if (read_any(&r, &ignored) == -1)
		return -1;
	return peek(&r) == '\0' ? 0 : expected(&r, "the end of the file");
}

const char *
json_get(const struct json_object *o, const char *key)
{
	size_t	i;

	for (i = 0; i < o->nmembers; i++)
		if (strcasecmp(o->members[i].key, key) == 0)
			return o->members[i].value;
	return NULL;
}
