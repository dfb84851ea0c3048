/* SPDX-License-Identifier: ISC */

#include <fnmatch.h>
#include <string.h>

#include "differences.h"
#include "textfile.h"

static bool
has_word(char *list, const char *word)
{
	const char	*next;

	while ((next = strsep(&list, " ")) != NULL)
		if (strcmp(next, word) == 0)
			return true;
	return false;
}

static int
parse_bits(char *text, struct encoding *bits)
{
	const char	*raw = strsep(&text, " ");

	if (raw == NULL || parse_uint(raw, 0, UINT64_MAX, &bits->raw) == -1)
		return -1;
	return text == NULL ? 0 : parse_uint(text, 0, UINT64_MAX, &bits->extra);
}

int
differences_read(struct differences *list, const char *path, const char *table)
{
	struct textfile		 tf;
	struct difference	 d;
	const char		*first;
	char			*line;
	bool			 explained = false, wanted = false;

	if (textfile_open(&tf, path) == -1)
		return -1;
	while ((line = textfile_line(&tf)) != NULL) {
		if (*line == '#')
			continue;
		first = strsep(&line, " ");
		if (strcmp(first, "why") == 0) {
			explained = line != NULL;
			wanted = false;
		} else if (strcmp(first, "in") == 0)
			wanted = has_word(line, table);
		else {
			d = (struct difference){ .pattern = first,
			    .line = tf.line };
			if (!explained || parse_bits(line, &d.bits) == -1)
				return textfile_fail(&tf, "needs a why above "
				    "it, and then a pattern and its bits");
			if (!wanted)
				continue;
			list->v = xappend(list->v, list->n, sizeof(d));
			list->v[list->n++] = d;
		}
	}
	return 0;
}

bool
differences_allow(struct differences *list, const char *name,
    struct encoding bits)
{
	struct difference	*d;
	size_t			 i;

	for (i = 0; i < list->n; i++) {
		d = &list->v[i];
		if ((bits.raw & ~d->bits.raw) == 0 &&
		    (bits.extra & ~d->bits.extra) == 0 &&
		    fnmatch(d->pattern, name, FNM_CASEFOLD) == 0) {
			d->seen = true;
			return true;
		}
	}
	return false;
}
