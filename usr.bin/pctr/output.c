/* SPDX-License-Identifier: ISC */

#include <sys/stat.h>

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"

static const char	*unfinished;

static void
remove_unfinished(void)
{
	if (unfinished != NULL)
		unlink(unfinished);
}

/*
 * A collector must never see half a file, so write beside it and rename.  A
 * device or a pipe cannot be replaced, and a link stays a link.
 */
static FILE *
open_replacement(struct output *o, const char *path)
{
	struct stat	 st;
	char		*real;
	mode_t		 mask;
	int		 fd;

	if (stat(path, &st) == -1) {
		umask(mask = umask(0));
		st = (struct stat){ .st_mode = S_IFREG | (0666 & ~mask),
		    .st_uid = (uid_t)-1, .st_gid = (gid_t)-1 };
	}
	if (!S_ISREG(st.st_mode))
		return fopen(path, "we");
	real = realpath(path, NULL);
	o->target = xstrdup(real != NULL ? real : path);
	free(real);
	o->temporary = xasprintf("%s.XXXXXX", o->target);
	if ((fd = mkstemp(o->temporary)) == -1)
		return NULL;
	unfinished = o->temporary;
	atexit(remove_unfinished);
	/* Only root may keep another's ownership. */
	if (fchown(fd, st.st_uid, st.st_gid) == -1 && errno != EPERM)
		return NULL;
	return fchmod(fd, st.st_mode & 0777) == -1 ? NULL : fdopen(fd, "w");
}

void
output_open(struct output *o, enum format format, const char *path, FILE *fp)
{
	static char	 buffer[64 * 1024];
	const char	*no_colour, *term;

	*o = (struct output){ .fp = fp, .format = format, .name = path };
	/* Opened anew, a file that the shell has open would be emptied. */
	if (path != NULL && (strcmp(path, "-") == 0 ||
	    strcmp(path, "/dev/stdout") == 0))
		o->fp = stdout;
	else if (path != NULL && strcmp(path, "/dev/stderr") == 0)
		o->fp = stderr;
	else if (path != NULL && (o->fp = format == FORMAT_PROM ?
	    open_replacement(o, path) : fopen(path, "we")) == NULL)
		die("%s: %s", path, strerror(errno));
	if (path == NULL)
		o->name = fp == stdout ? "standard output" : "standard error";
	setvbuf(o->fp, buffer, _IOFBF, sizeof(buffer));
	if (format != FORMAT_TEXT || !isatty(fileno(o->fp)))
		return;
	no_colour = getenv("NO_COLOR");
	term = getenv("TERM");
	o->terminal = true;
	o->colour = (no_colour == NULL || *no_colour == '\0') &&
	    (term == NULL || strcmp(term, "dumb") != 0);
}

void
output_flush(struct output *o)
{
	errno = 0;
	if (fflush(o->fp) == EOF || ferror(o->fp))
		die("%s: %s", o->name, strerror(errno != 0 ? errno : EIO));
}

void
output_close(struct output *o)
{
	output_flush(o);
	if (o->fp == stdout || o->fp == stderr)
		return;
	if (fclose(o->fp) == EOF ||
	    (o->temporary != NULL && rename(o->temporary, o->target) == -1))
		die("%s: %s", o->name, strerror(errno));
	unfinished = NULL;
}

static void
put_json_string(FILE *fp, const char *s)
{
	const char	*run;
	size_t		 n;

	putc('"', fp);
	for (;; s++) {
		for (run = s; (unsigned char)*s >= ' ' && *s != '"' &&
		    *s != '\\' && *s != 0x7f && (n = utf8_length(s)) != 0;)
			s += n;
		fwrite(run, 1, s - run, fp);
		if (*s == '\0')
			break;
		if (*s == '"' || *s == '\\')
			fprintf(fp, "\\%c", *s);
		else
			fprintf(fp, "\\u%04x",
			    (unsigned char)*s < 0x80 ? *s : 0xfffd);
	}
	putc('"', fp);
}

static void
put_csv_string(FILE *fp, const char *s)
{
	bool	quoted = strpbrk(s, ",\"\r\n") != NULL;

	if (quoted)
		putc('"', fp);
	/* A spreadsheet would run such a cell as a formula. */
	if (*s != '\0' && strchr("=+-@\t\r", *s) != NULL)
		putc('\'', fp);
	for (; *s != '\0'; s++) {
		if (*s == '"')
			putc('"', fp);
		putc_unlocked(*s, fp);
	}
	if (quoted)
		putc('"', fp);
}

static void
put_value(FILE *fp, const struct cell *c, bool json)
{
	if (c->type == CELL_STRING)
		(json ? put_json_string : put_csv_string)(fp, c->string);
	else if (c->type == CELL_UINT)
		fprintf(fp, "%" PRIu64, c->uint);
	else if (c->type == CELL_HEX)
		fprintf(fp, json ? "\"0x%" PRIx64 "\"" : "0x%" PRIx64, c->uint);
	else if (c->type == CELL_REAL && isfinite(c->real))
		fprintf(fp, "%.15g", c->real);
	else if (json)
		fputs("null", fp);
}

void
output_header(struct output *o, const struct cell *cells, size_t n)
{
	size_t	i;

	if (o->format != FORMAT_CSV || o->has_header)
		return;
	for (i = 0; i < n; i++)
		fprintf(o->fp, "%s%s", cells[i].key, i + 1 < n ? "," : "\r\n");
	o->has_header = true;
}

void
output_row(struct output *o, const struct cell *cells, size_t n)
{
	const struct cell	*c;
	const char		*before = "{\"";
	bool			 json = o->format == FORMAT_JSON;

	output_header(o, cells, n);
	for (c = cells; c < cells + n; c++) {
		if (!json && c != cells)
			putc(',', o->fp);
		if (c->type == CELL_ABSENT ||
		    (c->type == CELL_STRING && c->string == NULL))
			continue;
		if (json) {
			fputs(before, o->fp);
			fputs(c->key, o->fp);
			fputs("\":", o->fp);
			before = ",\"";
		}
		put_value(o->fp, c, json);
	}
	fputs(json ? "}\n" : "\r\n", o->fp);
}
