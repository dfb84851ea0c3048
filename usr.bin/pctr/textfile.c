/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <string.h>

#include "textfile.h"

#define BOM		"\xef\xbb\xbf"
#define NO_BREAK_SPACE	"\xc2\xa0"
#define DOS_EOF		'\x1a'

/* The text has room for a NUL after its end. */
static int
start(struct textfile *tf, const char *name, char *text, size_t size)
{
	if (size > TEXTFILE_MAX)
		return fail("%s: larger than the limit of 16 MiB", name);
	if (memchr(text, '\0', size) != NULL)
		return fail("%s: not plain text (UTF-16?); save it as UTF-8",
		    name);
	if (size > 0 && text[size - 1] == DOS_EOF)
		size--;
	text[size] = '\0';
	*tf = (struct textfile){ name, text, 0 };
	return 0;
}

int
textfile_from(struct textfile *tf, const char *name, const char *text,
    size_t size)
{
	return start(tf, name, memcpy(xcalloc(size + 1, 1), text, size), size);
}

int
textfile_open(struct textfile *tf, const char *path)
{
	FILE	*fp;
	char	*text;
	size_t	 size;
	int	 error;

	if ((fp = fopen(path, "re")) == NULL)
		return fail("%s: %s", path, strerror(errno));
	/* Pages that the file does not fill are never touched. */
	text = xreallocarray(NULL, TEXTFILE_MAX + 1, 1);
	size = fread(text, 1, TEXTFILE_MAX + 1, fp);
	error = ferror(fp) ? errno : 0;
	fclose(fp);
	if (error != 0)
		return fail("%s: %s", path, strerror(error));
	return start(tf, path, xreallocarray(text, size + 1, 1), size);
}

/* A BOM may start any line, since files get joined. */
static void
tidy(char *line)
{
	const char	*s = line;
	char		*to = line, c;

	if (strncmp(s, BOM, strlen(BOM)) == 0)
		s += strlen(BOM);
	while ((c = *s++) != '\0') {
		if (c == NO_BREAK_SPACE[0] && *s == NO_BREAK_SPACE[1]) {
			s++;
			c = ' ';
		} else if (c == '\t' || c == '\f' || c == '\v')
			c = ' ';
		if (c != ' ' || to != line)
			*to++ = c;
	}
	while (to != line && to[-1] == ' ')
		to--;
	*to = '\0';
}

char *
textfile_line(struct textfile *tf)
{
	char	*line, *end;

	while (*tf->rest != '\0') {
		line = tf->rest;
		end = line + strcspn(line, "\r\n");
		tf->rest = end + (*end != '\0');
		if (end[0] == '\r' && end[1] == '\n')
			tf->rest++;
		tf->line++;
		*end = '\0';
		tidy(line);
		if (*line != '\0')
			return line;
	}
	return NULL;
}
