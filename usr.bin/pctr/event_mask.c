/* SPDX-License-Identifier: ISC */

/* Unit masks: by name, by number, and by FreeBSD's keywords. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"

/* The parts into which the Core family and the Atom divide a mask. */
static const struct mask_field {
	const char	*key;
	uint32_t	 flag, bits;
	bool		 single;	/* its keywords cannot be joined */
	const char	*choices;
	struct {
		const char	*names;
		uint32_t	 value;
	}		 keyword[4];
} fields[] = {
	{ "core", TF_CORE, 0xc0, true, "this or all",
	    { { "this", 0x40 }, { "all", 0xc0 } } },
	{ "agent", TF_AGENT, 0x20, true, "this or any",
	    { { "this self", 0 }, { "any", 0x20 } } },
	{ "prefetch", TF_PREFETCH, 0x30, true, "both, only or exclude",
	    { { "both", 0x30 }, { "only hw", 0x10 }, { "exclude nonhw", 0 } } },
	{ "cachestate", TF_MESI, 0x0f, false, "m, e, s and i",
	    { { "m", 8 }, { "e", 4 }, { "s", 2 }, { "i", 1 } } },
	{ "snoopresponse", TF_SNOOPRESPONSE, 0x0b, false, "clean, hit and hitm",
	    { { "clean", 1 }, { "hit", 2 }, { "hitm", 8 } } },
	{ "snooptype", TF_SNOOPTYPE, 0x03, false, "cmp2s and cmp2i",
	    { { "cmp2s", 1 }, { "cmp2i", 2 } } },
};

/* The bits of the mask that the event's qualifiers and named masks can set. */
uint32_t
mask_variable_bits(const struct coretype *ct, const struct table_event *e)
{
	struct table_mask	m;
	uint32_t		bits = 0;
	size_t			i;

	for (i = 0; i < nitems(fields); i++)
		if (e->flags & fields[i].flag)
			bits |= fields[i].bits;
	for (i = 0; i < e->nmasks; i++) {
		table_mask(ct->table, ct->section, e, i, &m);
		bits |= m.value;
	}
	return bits;
}

/* The first value for a field replaces its default; later ones are added. */
int
mask_by_number(struct code *c, uint64_t value, uint32_t field)
{
	uint64_t	bits = layout_of(c->ct)->umask;

	if (c->generic != NULL || bits == 0)
		return fail("%s takes no unit mask", c->generic != NULL ?
		    "Linux's generic event" : "this CPU");
	if (value > field_get(bits, bits))
		return fail("the unit mask %#llx is too large",
		    (unsigned long long)value);
	c->raw = field_set(c->raw, bits, value |
	    (field_get(c->raw, bits) & ~(field & ~c->mask_said)));
	c->mask_said |= field;
	return 0;
}

static int
take_mask(struct code *c, const struct table_mask *m)
{
	size_t	i;

	if ((c->entry.flags & TF_ONE_MASK) && (c->mask_said & m->field))
		return fail("%s takes one mask at a time", c->entry.name);
	if (m->extra != 0) {
		if (c->extra_said && c->extra != m->extra)
			return fail("%s takes one metric at a time",
			    c->entry.name);
		c->extra = m->extra;
		c->extra_said = true;
	}
	for (i = 0; m->tagger != NULL && i < c->ntaggers; i++)
		if (strcmp(c->tagger[i], m->tagger) == 0)
			break;
	if (m->tagger != NULL && i == c->ntaggers) {
		if (c->ntaggers == nitems(c->tagger))
			return fail("it needs too many events to tag for it");
		c->tagger[c->ntaggers++] = m->tagger;
	}
	return mask_by_number(c, m->value, m->field);
}

static int
take_table_mask(struct code *c, const char *word)
{
	struct table_mask	m;
	size_t			i;

	for (i = 0; c->named && i < c->entry.nmasks; i++) {
		table_mask(c->ct->table, c->ct->section, &c->entry, i, &m);
		if (word_in(word, m.name, ','))
			return take_mask(c, &m);
	}
	return ABSENT;
}

static int
take_field_keyword(struct code *c, const struct mask_field *f, const char *word)
{
	size_t	i;

	for (i = 0; i < nitems(f->keyword) && f->keyword[i].names != NULL;
	    i++) {
		if (!word_in(word, f->keyword[i].names, ' '))
			continue;
		if (f->single && (c->mask_said & f->bits))
			return fail("%s= takes one value, once", f->key);
		return mask_by_number(c, f->keyword[i].value, f->bits);
	}
	return ABSENT;
}

/* A keyword of one field or, if that is NULL, any that the event has. */
static int
take_keyword(struct code *c, const struct mask_field *f, const char *word)
{
	int	rc;

	if (f != NULL)
		return take_field_keyword(c, f, word);
	rc = take_table_mask(c, word);
	for (f = fields; rc == ABSENT && f < fields + nitems(fields); f++)
		if (c->named && (c->entry.flags & f->flag))
			rc = take_field_keyword(c, f, word);
	return rc;
}

/* a+b+c, where one-letter keywords may also run together. */
static int
take_keywords(struct code *c, const struct mask_field *f, const char *list)
{
	const char	*word, *s;
	int		 rc;

	for (;; list++) {
		word = xstrndup(list, strcspn(list, "+"));
		if ((rc = take_keyword(c, f, word)) == ABSENT && *word != '\0')
			for (rc = 0, s = word; rc == 0 && *s != '\0'; s++)
				rc = take_keyword(c, f, xstrndup(s, 1));
		if (rc == ABSENT && f != NULL)
			return fail("%s= takes %s", f->key, f->choices);
		if (rc == ABSENT)
			return fail("it has no mask %.64s; 'pctr -l %s' lists "
			    "its masks", word, c->named ? c->entry.name : "");
		if (rc == -1 || *(list += strlen(word)) == '\0')
			return rc;
	}
}

/* A word on its own, as libpfm4 has it. */
int
mask_by_name(struct code *c, const char *word)
{
	int	rc = take_table_mask(c, word);

	if (rc == ABSENT && word[1] == '\0' && isupper((unsigned char)*word))
		return take_keyword(c, NULL, word);
	return rc;
}

/* A code that was given as a number has its table's masks too. */
static void
find_entry(struct code *c)
{
	struct table_event	e;

	if (!c->named && c->generic == NULL && c->ct->table != NULL &&
	    code_identify(c, &e) >= MATCH_SELECT) {
		c->entry = e;
		c->named = c->guessed = true;
	}
}

/* The value of umask=, mask= or unitmask=. */
int
mask_by_keywords(struct code *c, const char *value)
{
	uint64_t	n;

	if (parse_uint(value, 0, UINT64_MAX, &n) == 0) {
		if (c->mask_said == UINT32_MAX)
			return fail("the unit mask is given twice");
		return mask_by_number(c, n, UINT32_MAX);
	}
	find_entry(c);
	return take_keywords(c, NULL, value);
}

static const struct mask_field *
field_of(const char *word)
{
	size_t	i;

	for (i = 0; i < nitems(fields); i++)
		if (word_value(word, fields[i].key) != NULL)
			return &fields[i];
	return NULL;
}

bool
mask_is_qualifier(const char *word)
{
	return strchr(word, '=') != NULL && (field_of(word) != NULL ||
	    word_value(word, "umask mask unitmask trans busreqtype") != NULL);
}

int
mask_qualifier(struct code *c, const char *word)
{
	const struct mask_field	*f = field_of(word);
	const char		*value = strchr(word, '=') + 1;
	uint64_t		 n;

	if (word_value(word, "umask mask unitmask") != NULL)
		return mask_by_keywords(c, value);
	find_entry(c);
	if (c->named && f != NULL && (c->entry.flags & f->flag))
		return take_keywords(c, f, value);
	/* The Core's speed transitions, and the P4's queue of bus requests. */
	if (c->named && word_value(word, "trans") != NULL &&
	    family_is(c->ct, FAMILY(INTEL)) && (c->raw & 0xff) == 0x3a) {
		if (!word_in(value, "any frequency", ' '))
			return fail("trans= takes any or frequency");
		return mask_by_number(c, word_in(value, "any", ' ') ? 0 : 0x10,
		    UINT32_MAX);
	}
	if (c->named && word_value(word, "busreqtype") != NULL &&
	    strncasecmp(c->entry.name, "IOQ_", 4) == 0)
		return word_number(word, 0x1f, &n) == -1 ? -1 :
		    mask_by_number(c, n, 0x1f);
	return fail("this event does not take %.*s", (int)(value - word), word);
}
