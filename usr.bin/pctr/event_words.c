/* SPDX-License-Identifier: ISC */

/* Words, numbers, bit fields, and the modifiers that every event takes. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"

int
words_add(struct words *w, const char *word)
{
	if (w->n == WORDS_MAX)
		return fail("an event has at most %d parts", WORDS_MAX);
	w->v[w->n++] = word;
	return 0;
}

int
words_split(struct words *w, const char *text)
{
	const char	*s;
	size_t		 n, len;
	char		 before = '\0';

	for (s = text;; s += n + 1) {
		s += strspn(s, " ");
		n = strcspn(s, ":,.=");
		if (s[n] == '=')
			n += strcspn(s + n, ":,");
		for (len = n; len > 0 && s[len - 1] == ' ';)
			len--;
		if (len == 0)
			return s == text ? fail("the name is missing") :
			    fail("a word is missing beside a ':', ',' or '.'");
		w->dotted |= w->n == 0 && s[n] == '.';
		/* After a colon or a dot, ANY can only be a mask. */
		if (words_add(w, before == ',' && len == 3 &&
		    strncasecmp(s, "any", 3) == 0 ? "any=1" :
		    xstrndup(s, len)) == -1)
			return -1;
		before = s[n];
		if (s[n] == '\0')
			return 0;
	}
}

/* Whether the list has the first n bytes of the word; case is ignored. */
static bool
prefix_in(const char *word, size_t n, const char *list, char separator)
{
	const char	*end;

	for (; *list != '\0'; list = *end == '\0' ? end : end + 1) {
		end = strchrnul(list, separator);
		if ((size_t)(end - list) == n &&
		    strncasecmp(word, list, n) == 0)
			return true;
	}
	return false;
}

/* Whether a list of names has this one, as table_namecmp() matches them. */
bool
word_in(const char *word, const char *list, char separator)
{
	const char	*end;
	char		 name[TABLE_NAME_SIZE];
	size_t		 n = strlen(word);

	for (; *list != '\0'; list = *end == '\0' ? end : end + 1) {
		end = strchrnul(list, separator);
		if ((size_t)(end - list) != n || n >= sizeof(name))
			continue;
		memcpy(name, list, n);
		name[n] = '\0';
		if (table_namecmp(word, name) == 0)
			return true;
	}
	return false;
}

/*
 * If the word is key=value for one of the keys, which have spaces between
 * them, the value.  A bare key gives "", and any other word NULL.
 */
const char *
word_value(const char *word, const char *keys)
{
	size_t	n = strcspn(word, "=");

	/* :I is not :i, but C=1 can only be c=1. */
	if (word[0] != '\0' && word[1] == '\0' &&
	    !islower((unsigned char)*word))
		return NULL;
	if (!prefix_in(word, n, keys, ' '))
		return NULL;
	if (word[n] == '\0')
		return "";
	return word[n + 1] == '\0' ? word + n : word + n + 1;
}

/* The number in key=number, as in C.  A bare key is 1, as in perf. */
int
word_number(const char *word, uint64_t max, uint64_t *value)
{
	const char	*s = strchr(word, '=');

	*value = 1;
	if (s == NULL || parse_uint(s + 1, 0, max, value) == 0)
		return 0;
	return fail("%.64s: %.*s takes a number from 0 to %#llx", word,
	    (int)(s - word), word, (unsigned long long)max);
}

/* Gather the bits of a field, which need not be next to each other. */
uint64_t
field_get(uint64_t word, uint64_t field)
{
	uint64_t	value = 0, bit;

	for (bit = 1; field != 0; field &= field - 1, bit <<= 1)
		if (word & field & -field)
			value |= bit;
	return value;
}

uint64_t
field_set(uint64_t word, uint64_t field, uint64_t value)
{
	for (word &= ~field; field != 0; field &= field - 1, value >>= 1)
		if (value & 1)
			word |= field & -field;
	return word;
}

static const struct {
	char		 letter;	/* perf's */
	const char	*keys;		/* libpfm4's and FreeBSD's */
	unsigned int	 mode, flag;
} modifiers[] = {
	{ 'u', "u usr", MODE_USER, 0 },
	{ 'k', "k os", MODE_KERNEL, 0 },
	{ 'h', "h", MODE_HV, 0 },
	{ 'G', "g mg", 0, EF_GUEST },
	{ 'H', "mh", 0, EF_HOST },
	{ 'I', "", 0, EF_NOT_IDLE },
	{ 'D', "pinned", 0, EF_PINNED },
	{ 'W', "", 0, EF_WEAK },
	/* Those that matter only to sampling. */
	{ 'p', "", 0, 0 },
	{ 'P', "", 0, 0 },
	{ 'S', "", 0, 0 },
	/* And those that tell perf how to go about it: by BPF, in order. */
	{ 'b', "", 0, 0 },
	{ 'X', "", 0, 0 },
};

/* Why a word of perf, libpfm4 or FreeBSD is not taken; NULL if it is none. */
const char *
word_refusal(const char *word)
{
	static const struct {
		const char	*keys, *reason;
	} refusals[] = {
		{ "ldlat", "works only while sampling, and pctr counts" },
		{ "cascade", "is not needed: totals have 64 bits" },
		{ "excl", "is not supported: pctr shares the PMU" },
		{ "percore", "is not supported: -P gives each CPU's count" },
		{ "cpu", "is not supported: -C chooses the CPUs" },
		{ "no-inherit", "is not supported: children always count" },
	};
	size_t	i;

	for (i = 0; i < nitems(refusals); i++)
		if (word_value(word, refusals[i].keys) != NULL)
			return refusals[i].reason;
	if (word[strspn(word, "ukhpeR")] != '\0')
		return NULL;
	if (strchr(word, 'R') != NULL)
		return "asks for a retirement latency, which takes sampling";
	return strchr(word, 'e') == NULL ? NULL :
	    "asks for the PMU alone, and pctr shares it; leave out the e";
}

static int
apply_letters(struct modifiers *m, const char *word)
{
	struct modifiers	 with = *m;
	const char		*s;
	size_t			 i;

	for (s = word; *s != '\0'; s++) {
		for (i = 0; modifiers[i].letter != *s;)
			if (++i == nitems(modifiers))
				return ABSENT;
		with.on |= modifiers[i].mode;
		with.flags |= modifiers[i].flag;
	}
	*m = with;
	return 0;
}

int
modifier_apply(struct modifiers *m, const char *word)
{
	const char	*value;
	uint64_t	 n;
	size_t		 i;

	if ((value = word_value(word, "name")) != NULL && *value != '\0') {
		m->label = value;
		return 0;
	}
	if (word_value(word, "precise period freq") != NULL)
		return word_number(word, UINT64_MAX, &n);
	/* perf's terms for its reports and its samples. */
	if (strchr(word, '=') != NULL && word_value(word,
	    "metric-id call-graph stack-size max-stack time") != NULL)
		return 0;
	for (i = 0; i < nitems(modifiers); i++) {
		if (word_value(word, modifiers[i].keys) == NULL)
			continue;
		if (word_number(word, 1, &n) == -1)
			return -1;
		*(n ? &m->on : &m->off) |= modifiers[i].mode;
		m->flags |= n ? modifiers[i].flag : 0;
		return 0;
	}
	return apply_letters(m, word);
}

/* The words from this one on must all be modifiers. */
int
modifiers_apply(struct modifiers *m, const struct words *w, size_t first)
{
	const char	*why;
	int		 rc = 0;

	while (first < w->n && (rc = modifier_apply(m, w->v[first])) == 0)
		first++;
	if (rc != ABSENT)
		return rc;
	why = word_refusal(w->v[first]);
	return fail("%.64s %s", w->v[first], why != NULL ? why :
	    "is not a modifier of this event; see pctr-events(7)");
}
