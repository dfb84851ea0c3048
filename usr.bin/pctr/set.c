/* SPDX-License-Identifier: ISC */

/* Finding a set, and telling which of the two formats it is in. */

#include <string.h>
#include <unistd.h>

#include "set_draft.h"

const char *
set_builtin(size_t index, const char **title)
{
	const struct set_text	*set = set_texts;

	for (; index > 0 && set->name != NULL; index--)
		set++;
	*title = set->title;
	return set->name;
}

static int
parse(struct event_list *events, struct metric_list *metrics,
    struct set_draft *d)
{
	char	*text;

	d->type = ALL_TYPES;
	while ((text = textfile_line(d->file)) != NULL) {
		d->lines = xappend(d->lines, d->nlines, sizeof(*d->lines));
		d->lines[d->nlines++] =
		    (struct set_line){ text, d->file->line };
	}
	if ((rabbit_recognises(d) ? rabbit_read(d) : set_read(d)) == -1)
		return -1;
	if (set_finish(d, events, metrics) == -1)
		return fail("%s: %s", d->file->name, failure());
	return 0;
}

int
set_parse(struct event_list *events, struct metric_list *metrics,
    struct textfile *tf, unsigned int mode)
{
	struct set_draft	d = { .file = tf, .mode = mode };

	return parse(events, metrics, &d);
}

int
set_load(struct event_list *events, struct metric_list *metrics,
    const char *name, unsigned int mode)
{
	struct textfile		 tf;
	struct set_draft	 d = { .file = &tf, .mode = mode };
	const struct set_text	*set = set_texts;
	const char		*known = "";

	while (set->name != NULL && strcasecmp(set->name, name) != 0)
		set++;
	if (set->name != NULL) {
		d.is_default = strcmp(set->name, "default") == 0;
		if (textfile_from(&tf, set->name, set->text,
		    strlen(set->text)) == -1)
			return -1;
	} else if (strchr(name, '/') == NULL && access(name, F_OK) == -1) {
		for (set = set_texts; set->name != NULL; set++)
			known = xasprintf("%s %s", known, set->name);
		return fail("%s: no such set or file; the sets are:%s", name,
		    known);
	} else if (textfile_open(&tf, name) == -1)
		return -1;
	return parse(events, metrics, &d);
}
