/* SPDX-License-Identifier: ISC */

/* From the lines of pctr-table(5) to a draft. */

#include <sys/stat.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "table_word.h"

#define MAX_DEPTH	8
#define MAX_FILES	256
#define MAX_MASKS	256		/* of one event */
#define MAX_ALIAS_TEXT	4095

/* User, kernel, interrupt and enable. */
#define SELECTOR_CONTROL 0x530000U

struct parser {
	struct draft		*draft;
	struct draft_section	*section;
	struct draft_event	*event;		/* that a mask would join */
	struct textfile		*text;
	unsigned int		 file, depth;
	bool			 located;	/* failure() names its line */
};

static int	read_file(struct parser *, struct textfile *);

uint32_t
draft_all_general(const struct table_section *s)
{
	return (uint32_t)((UINT64_C(1) << s->general) - 1);
}

static int
one_word(char *line, char **word)
{
	if ((*word = word_next(&line)) == NULL || *line != '\0')
		return fail("exactly one word must follow the keyword");
	return 0;
}

static int
read_version(struct parser *p, char *line)
{
	(void)p;
	if (strcmp(line, "1") != 0)
		return fail("this pctr reads version 1 of the format, not "
		    "\"%.20s\"", line);
	return 0;
}

static int
read_name(struct parser *p, char *line)
{
	p->draft->name = line;
	return word_name(line);
}

static int
read_title(struct parser *p, char *line)
{
	p->draft->title = line;
	if (*line == '\0' || strlen(line) >= TABLE_TEXT_SIZE)
		return fail("a title has 1 to %d bytes", TABLE_TEXT_SIZE - 1);
	return 0;
}

static int
read_family(struct parser *p, char *line)
{
	char		*word;
	uint32_t	 family;

	if (one_word(line, &word) == -1 ||
	    word_keyword(draft_families, "family", word, &family) == -1)
		return -1;
	if (p->draft->has_family && p->draft->family != family)
		return fail("the table already has another family");
	p->draft->family = (enum family)family;
	p->draft->has_family = true;
	return 0;
}

static int
read_cpu(struct parser *p, char *line)
{
	struct draft	*d = p->draft;
	char		*word;

	if (*line == '\0')
		return fail("a CPU id is missing");
	while ((word = word_next(&line)) != NULL) {
		d->cpus = xappend(d->cpus, d->ncpus, sizeof(*d->cpus));
		if (draft_cpu(&d->cpus[d->ncpus++], word) == -1)
			return -1;
	}
	return 0;
}

static int
read_note(struct parser *p, char *line)
{
	struct draft	*d = p->draft;

	d->notes = xappend(d->notes, d->nnotes, sizeof(*d->notes));
	d->notes[d->nnotes++] = line;
	return 0;
}

static int
read_include(struct parser *p, char *path)
{
	struct textfile	 text;
	struct stat	 st;
	const char	*from = p->text->name, *slash = strrchr(from, '/');

	if (*path == '\0')
		return fail("a file name is missing");
	if (p->depth == MAX_DEPTH || p->draft->nfiles == MAX_FILES)
		return fail("includes pass the limit of %d deep or %d files",
		    MAX_DEPTH, MAX_FILES);
	if (*path != '/' && slash != NULL)
		path = xasprintf("%.*s/%s", (int)(slash - from), from, path);
	/* A pipe or a terminal would wait for ever. */
	if (stat(path, &st) == 0 && !S_ISREG(st.st_mode))
		return fail("%s: not a regular file", path);
	if (textfile_open(&text, path) == -1)
		return -1;
	p->depth++;
	if (read_file(p, &text) == -1)
		return -1;
	p->depth--;
	return 0;
}

static int
read_section(struct parser *p, char *line)
{
	struct draft		*d = p->draft;
	struct table_section	*s, before;
	char			*name = word_next(&line), *c;
	unsigned int		 i;

	if (!d->has_family)
		return fail("a \"family\" line must come before the sections");
	if (word_name(name) == -1)
		return -1;
	for (c = name; *c != '\0'; c++)
		*c = (char)tolower((unsigned char)*c);
	for (i = 0; i < d->nsections; i++)
		if (table_namecmp(d->section[i].head.name, name) == 0)
			break;
	if (i == PCTR_MAXTYPE)
		return fail("more than the limit of %d sections", PCTR_MAXTYPE);
	if (i == d->nsections)
		d->section[d->nsections++].head.name = name;
	p->section = &d->section[i];
	p->event = NULL;
	s = &p->section->head;
	before = *s;
	if (words_of_section(s, line) == -1)
		return -1;
	if (s->general == 0)
		return fail("a section needs its number of counters, as in "
		    "general=4");
	if ((uint64_t)s->fixed << s->general > UINT32_MAX)
		return fail("more than the limit of %d counters", PCTR_MAXCTR);
	/* Its events have been checked against them. */
	if (s->general < before.general || (before.fixed & ~s->fixed) != 0)
		return fail("a section cannot lose counters that it was given");
	return 0;
}

static int
add_aliases(struct parser *p, char *names, const char *text)
{
	struct draft_section	*s = p->section;
	char			*name;
	size_t			 i;

	while ((name = strsep(&names, ",")) != NULL) {
		if (word_name(name) == -1)
			return -1;
		if ((i = name_get(&s->alias_index, name, strlen(name))) == 0) {
			s->aliases = xappend(s->aliases, s->naliases,
			    sizeof(*s->aliases));
			i = ++s->naliases;
			name_set(&s->alias_index, name, strlen(name), i);
		} else if (s->aliases[i - 1].file == p->file)
			return fail("%s is already an alias", name);
		s->aliases[i - 1] = (struct draft_alias){ name, text, p->file };
	}
	return 0;
}

static int
read_alias(struct parser *p, char *line)
{
	char	*names = word_next(&line);

	if (names == NULL || *line == '\0')
		return fail("an alias needs a name and an event");
	if (strlen(line) > MAX_ALIAS_TEXT)
		return fail("the event is longer than the limit of %d bytes",
		    MAX_ALIAS_TEXT);
	if (names[strlen(names) - 1] == ',')
		return fail("no blank may follow a comma between names");
	return add_aliases(p, names, line);
}

/* The rest of an event or amend line, after its code. */
static int
finish_event(struct parser *p, char *aliases, char *line)
{
	const struct table_section	*s = &p->section->head;
	struct draft_event		*e = p->event;
	enum family			 family = p->draft->family;

	if (add_aliases(p, aliases, e->name) == -1 ||
	    words_of_event(e, line) == -1)
		return -1;
	if ((e->counters & ~draft_all_general(s)) != 0 ||
	    (e->fixed & ~s->fixed) != 0)
		return fail("%s names a counter that its section lacks",
		    e->name);
	if (e->limited && e->counters == 0 && e->fixed == 0)
		return fail("%s has no counter to run on", e->name);
	if (e->extra != 0 && e->msr[0] == 0 && family != FAMILY_P4)
		return fail("extra= needs msr= to say where it goes");
	if ((e->raw & SELECTOR_CONTROL) != 0 && (family == FAMILY_P6 ||
	    family == FAMILY_INTEL || family == FAMILY_AMD))
		return fail("the code has mode or enable bits; write 0x%"
		    PRIx64, e->raw & ~(uint64_t)SELECTOR_CONTROL);
	return 0;
}

static int
read_event(struct parser *p, char *line)
{
	struct draft_section	*s = p->section;
	char			*aliases = word_next(&line);
	const char		*name = strsep(&aliases, ",");
	size_t			 i;

	if (word_name(name) == -1)
		return -1;
	if ((i = name_get(&s->event_index, name, strlen(name))) != 0 &&
	    !s->events[i - 1].dropped)
		return fail("%s is already an event; \"amend\" changes one",
		    name);
	s->events = xappend(s->events, s->head.nevents, sizeof(*s->events));
	p->event = &s->events[s->head.nevents++];
	p->event->name = name;
	name_set(&s->event_index, name, strlen(name), s->head.nevents);
	if (word_hex(word_next(&line), UINT64_MAX, &p->event->raw) == -1)
		return -1;
	return finish_event(p, aliases, line);
}

static int
go_back_to(struct parser *p, const char *name)
{
	size_t	i;

	if (word_name(name) == -1)
		return -1;
	i = name_get(&p->section->event_index, name, strlen(name));
	if (i == 0 || p->section->events[i - 1].dropped)
		return fail("there is no event %s above", name);
	p->event = &p->section->events[i - 1];
	return 0;
}

static int
read_drop(struct parser *p, char *line)
{
	if (go_back_to(p, line) == -1)
		return -1;
	p->event->dropped = true;
	p->event = NULL;
	return 0;
}

static int
read_amend(struct parser *p, char *line)
{
	char	*aliases = word_next(&line);

	if (go_back_to(p, strsep(&aliases, ",")) == -1)
		return -1;
	if (isdigit((unsigned char)*line) &&
	    word_hex(word_next(&line), UINT64_MAX, &p->event->raw) == -1)
		return -1;
	return finish_event(p, aliases, line);
}

static int
check_mask_names(const struct draft_event *e, const char *names)
{
	char	copy[TABLE_TEXT_SIZE], *rest = copy, *name;
	size_t	i;

	if (names == NULL)
		return word_name(names);
	if (strlen(names) >= sizeof(copy))
		return fail("a mask's names pass the limit of %zu bytes",
		    sizeof(copy) - 1);
	stpcpy(copy, names);
	while ((name = strsep(&rest, ",")) != NULL)
		if (word_name(name) == -1)
			return -1;
	for (i = 0; i < e->nmasks; i++)
		if (table_namecmp(e->masks[i].name, names) == 0)
			return fail("%s already has the mask %s", e->name,
			    names);
	return 0;
}

static int
read_mask(struct parser *p, char *line)
{
	struct draft_event	*e = p->event;
	struct table_mask	 m = { .field = UINT32_MAX };

	if (e == NULL)
		return fail("a mask must follow its event");
	if (e->nmasks == MAX_MASKS)
		return fail("more than the limit of %d masks", MAX_MASKS);
	m.name = word_next(&line);
	if (check_mask_names(e, m.name) == -1 ||
	    word_hex32(word_next(&line), UINT16_MAX, &m.value) == -1 ||
	    words_of_mask(&m, line) == -1)
		return -1;
	e->masks = xappend(e->masks, e->nmasks, sizeof(*e->masks));
	e->masks[e->nmasks++] = m;
	return 0;
}

static int
read_line(struct parser *p, char *line, bool first)
{
	static const struct {
		const char	*keyword;
		int		(*read)(struct parser *, char *);
		bool		 in_section;
	} kinds[] = {
		{ "event", read_event, true },
		{ "mask", read_mask, true },
		{ "alias", read_alias, true },
		{ "amend", read_amend, true },
		{ "drop", read_drop, true },
		{ "note", read_note, false },
		{ "section", read_section, false },
		{ "include", read_include, false },
		{ "cpu", read_cpu, false },
		{ "family", read_family, false },
		{ "title", read_title, false },
		{ "name", read_name, false },
		{ "pctr-table", read_version, false }
	};
	const char	*keyword = word_next(&line);
	size_t		 i;

	if (first && (*keyword == '[' || *keyword == '{'))
		return fail("this is JSON; pctr-import(1) makes a table of it");
	if (first && table_namecmp(keyword, "pctr-table") != 0)
		return fail("a table starts with \"pctr-table 1\", and a "
		    "comment with #");
	for (i = 0; i < nitems(kinds); i++) {
		if (table_namecmp(keyword, kinds[i].keyword) != 0)
			continue;
		if (kinds[i].in_section && p->section == NULL)
			return fail("a \"section\" line must come first");
		return kinds[i].read(p, line);
	}
	return fail("unknown keyword \"%.40s\"; see pctr-table(5)", keyword);
}

static int
read_file(struct parser *p, struct textfile *tf)
{
	unsigned int	 file = ++p->draft->nfiles;
	bool		 first = p->depth == 0;
	char		*line;

	if ((p->draft->nbytes += strlen(tf->rest)) > TEXTFILE_MAX)
		return fail("%s: takes the table past the limit of 16 MiB",
		    tf->name);
	while ((line = textfile_line(tf)) != NULL) {
		if (*line == '#')
			continue;
		p->text = tf;
		p->file = file;
		if (read_line(p, line, first) == -1) {
			if (p->located)
				return -1;
			p->located = true;
			return textfile_fail(tf, "%s", failure());
		}
		first = false;
	}
	if (first)
		return fail("%s: empty; a table starts with \"pctr-table 1\"",
		    tf->name);
	return 0;
}

int
draft_read(struct draft *d, struct textfile *tf)
{
	struct parser	 p = { .draft = d };
	const char	*base = strrchr(tf->name, '/');

	if (d->name == NULL) {
		base = base == NULL ? tf->name : base + 1;
		d->name = xstrndup(base, strcspn(base, "."));
	}
	return read_file(&p, tf);
}

/* Events and aliases both start with their names. */
static int
by_name(const void *a, const void *b)
{
	return table_namecmp(*(const char *const *)a, *(const char *const *)b);
}

static void
finish_section(struct draft_section *s)
{
	struct draft_event	*e;
	size_t			 i, m, kept = 0;

	for (i = 0; i < s->head.nevents; i++) {
		if (s->events[i].dropped)
			continue;
		e = memmove(&s->events[kept++], &s->events[i], sizeof(*e));
		if (!e->limited)
			e->counters = draft_all_general(&s->head);
		for (m = 0; m < nitems(e->msr); m++)
			if (e->msr[m] != 0 && e->msr_code[m] == 0)
				e->msr_code[m] = e->raw & UINT16_MAX;
	}
	s->head.nevents = kept;
	if (s->events != NULL)
		qsort(s->events, s->head.nevents, sizeof(*s->events), by_name);
	if (s->aliases != NULL)
		qsort(s->aliases, s->naliases, sizeof(*s->aliases), by_name);
}

static bool
is_core_type(const char *name)
{
	return strcmp(name, "cpu_core") == 0 || strcmp(name, "cpu_atom") == 0 ||
	    strcmp(name, "cpu_lowpower") == 0;
}

int
draft_finish(struct draft *d)
{
	unsigned int	i;

	if (d->nsections == 0)
		return fail("no \"section\" line, so no events");
	if (d->title == NULL)
		d->title = d->name;
	for (i = 0; i < d->nsections; i++) {
		/* No event could be asked for on that one alone. */
		if (d->nsections > 1 && !is_core_type(d->section[i].head.name))
			return fail("section %s: where there are several, they "
			    "are cpu_core, cpu_atom and cpu_lowpower",
			    d->section[i].head.name);
		finish_section(&d->section[i]);
	}
	return 0;
}
