/* SPDX-License-Identifier: ISC */

/* The files of descriptions; share/events/README gives their format. */

#include <ctype.h>
#include <string.h>

#include "pctrgen.h"

struct entry {
	const char	*key, *text;
	const char	*where;
	bool		 used;
};

/* One vendor's lines. */
struct book {
	struct entry	*entries;
	size_t		 nentries;
	struct name_map	 index;		/* from 1 */
	const char	**patterns;	/* keys, in order of trial */
	size_t		 npatterns;
	unsigned int	 faults;
};

/* The classes of a pattern, in order, become the bytes 1 to 3 in its text. */
static char *
number_classes(const char *pattern, char *text, const struct textfile *tf)
{
	const char	*end;
	char		*at;
	size_t		 length;
	char		 n = 0;

	for (; (pattern = strchr(pattern, '{')) != NULL; pattern = end) {
		if ((end = strchr(pattern, '}')) == NULL ||
		    ++n > IMAGE_PHRASES)
			die("%s:%u: a pattern has one to %d {classes}",
			    tf->name, tf->line, IMAGE_PHRASES);
		length = (size_t)(end - pattern) + 1;
		while ((at = memmem(text, strlen(text), pattern,
		    length)) != NULL) {
			*at = n;
			memmove(at + 1, at + length, strlen(at + length) + 1);
		}
	}
	if (strchr(text, '{') != NULL)
		die("%s:%u: the text has a class that the name lacks",
		    tf->name, tf->line);
	return text;
}

static void
add_entry(struct book *b, const char *key, const char *text,
    const struct textfile *tf)
{
	const char	*where = xasprintf("%s:%u", tf->name, tf->line);
	size_t		 before;

	b->entries = xappend(b->entries, b->nentries, sizeof(*b->entries));
	b->entries[b->nentries++] = (struct entry){ key, text, where, false };
	if ((before = name_get(&b->index, key, strlen(key))) != 0) {
		note("%s: %s is also described at %s", where, key,
		    b->entries[before - 1].where);
		b->entries[b->nentries - 1].used = true;
		b->faults++;
	} else
		name_set(&b->index, key, strlen(key), b->nentries);
}

static bool
is_pattern(const char *key)
{
	return strchr(key + 1, '{') != NULL;
}

static void
read_line(struct book *b, char *text, const struct textfile *tf)
{
	char	*tables = strsep(&text, " ");
	char	*key = strsep(&tables, "@"), *table;

	if (text == NULL || *key == '\0')
		die("%s:%u: expected a name, a tab and its description",
		    tf->name, tf->line);
	text += strspn(text, " ");
	if (is_pattern(key)) {
		b->patterns = xappend(b->patterns, b->npatterns,
		    sizeof(*b->patterns));
		b->patterns[b->npatterns++] = key;
		text = number_classes(key, text, tf);
	}
	if (tables == NULL)
		add_entry(b, key, text, tf);
	while ((table = strsep(&tables, ",")) != NULL)
		add_entry(b, xasprintf("%s@%s", key, table), text, tf);
}

static void
read_book(struct book *b, const char *pattern)
{
	struct textfile	 tf;
	glob_t		 found = { 0 };
	char		*line;
	size_t		 i;

	*b = (struct book){ .index.exact = true };
	find_files(&found, pattern);
	for (i = 0; i < found.gl_pathc; i++) {
		if (textfile_open(&tf, found.gl_pathv[i]) == -1)
			die("%s", failure());
		while ((line = textfile_line(&tf)) != NULL)
			if (*line != '#')
				read_line(b, line, &tf);
	}
	globfree(&found);
}

/* Where an event is, for the lines that hold only there. */
struct place {
	struct book	*book;
	const char	*suffix[3];	/* the narrowest first */
};

/* The key is a class, or nothing, and then a part of a name. */
static struct entry *
look_up(const struct place *at, const char *class, size_t class_length,
    const char *part, size_t length)
{
	char	key[4 * TABLE_NAME_SIZE];
	size_t	i, n;

	for (i = 0; i < nitems(at->suffix); i++) {
		snprintf(key, sizeof(key), "%.*s%.*s%s", (int)class_length,
		    class, (int)length, part, at->suffix[i]);
		if ((n = name_get(&at->book->index, key, strlen(key))) != 0)
			return &at->book->entries[n - 1];
	}
	return NULL;
}

/* On success, the phrases of the pattern's classes are in order. */
static bool
match(const struct place *at, const char *pattern, const char *name,
    struct entry **phrases)
{
	const char	*rest;
	size_t		 length;

	for (; *pattern != '{'; pattern++, name++) {
		if (*pattern != *name)
			return false;
		if (*name == '\0') {
			*phrases = NULL;
			return true;
		}
	}
	rest = strchr(pattern, '}') + 1;
	for (length = 1; name[length - 1] != '\0'; length++)
		if ((*rest == '{' || *rest == name[length]) &&
		    (*phrases = look_up(at, pattern, (size_t)(rest - pattern),
		    name, length)) != NULL &&
		    match(at, rest, name + length, phrases + 1))
			return true;
	return false;
}

static const char *
use(struct entry *e)
{
	e->used = true;
	return e->text;
}

static bool
describe(const struct place *at, struct draft_event *e)
{
	struct entry	*entry, *phrases[IMAGE_PHRASES + 1];
	const char	*pattern;
	char		 name[TABLE_NAME_SIZE] = "";
	size_t		 i, n;

	for (n = 0; e->name[n] != '\0'; n++)
		name[n] = (char)toupper((unsigned char)e->name[n]);
	if ((entry = look_up(at, "", 0, name, n)) != NULL) {
		e->description.text = use(entry);
		return true;
	}
	for (i = 0; i < at->book->npatterns; i++) {
		pattern = at->book->patterns[i];
		if (!match(at, pattern, name, phrases) || (entry = look_up(at,
		    "", 0, pattern, strlen(pattern))) == NULL)
			continue;
		e->description.text = use(entry);
		for (n = 0; phrases[n] != NULL; n++)
			e->description.phrase[n] = use(phrases[n]);
		return true;
	}
	return false;
}

static void
describe_section(struct book *b, const struct draft *d,
    struct draft_section *s)
{
	struct place		 at = { .book = b };
	struct draft_event	*e;
	char			 text[TABLE_TEXT_SIZE];
	size_t			 i;

	at.suffix[0] = xasprintf("@%s/%s", d->name, s->head.name);
	at.suffix[1] = xasprintf("@%s", d->name);
	at.suffix[2] = "";
	for (i = 0; i < s->head.nevents; i++) {
		e = &s->events[i];
		if (e->description.text == NULL && !describe(&at, e))
			note("%s: %s has no description", d->name, e->name);
		else if (!table_compose(&e->description, text))
			note("%s: the description of %s is too long", d->name,
			    e->name);
		else
			continue;
		b->faults++;
	}
}

void
describe_events(struct catalog *c, const char *folder)
{
	struct book	 books[NVENDORS], *b;
	struct draft	*d;
	size_t		 i;
	unsigned int	 faults = 0;

	for (i = 0; i < NVENDORS; i++)
		read_book(&books[i], xasprintf("%s/%s-*.txt", folder,
		    vendors[i].name));
	for (d = c->tables; d < c->tables + c->ntables; d++)
		for (i = 0; i < d->nsections; i++)
			describe_section(&books[vendor_of(d)], d,
			    &d->section[i]);
	for (b = books; b < books + NVENDORS; b++) {
		for (i = 0; i < b->nentries; i++)
			if (!b->entries[i].used) {
				note("%s: no event uses %s",
				    b->entries[i].where, b->entries[i].key);
				faults++;
			}
		faults += b->faults;
	}
	if (faults != 0)
		die("%s: mend the descriptions above", folder);
}
