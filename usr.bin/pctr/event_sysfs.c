/* SPDX-License-Identifier: ISC */

/* PMUs as Linux describes them under /sys/bus/event_source/devices. */

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "event_private.h"
#include "perf_abi.h"

#define LINE_SIZE	512

static int
by_version(const void *a, const void *b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

/* The entries of a folder, in order; none if it cannot be read. */
size_t
sysfs_names(const char *folder, char ***names)
{
	struct dirent	*d;
	DIR		*dir;
	size_t		 n = 0;

	*names = NULL;
	if ((dir = opendir(folder)) == NULL)
		return 0;
	while ((d = readdir(dir)) != NULL) {
		if (d->d_name[0] == '.')
			continue;
		*names = xappend(*names, n, sizeof(**names));
		(*names)[n++] = xstrdup(d->d_name);
	}
	closedir(dir);
	if (n > 0)
		qsort(*names, n, sizeof(**names), by_version);
	return n;
}

/* uncore_imc_1 is a box of uncore_imc.  Arm's boxes end in an address. */
char *
box_stem(const char *name)
{
	const char	*s = strrchr(name, '_');

	if (s == NULL || strpbrk(s, "0123456789") == NULL ||
	    s[1 + strspn(s + 1, "0123456789abcdef")] != '\0' ||
	    (s[1 + strspn(s + 1, "0123456789")] != '\0' && strlen(s) < 4))
		return xstrdup(name);
	return xstrndup(name, s - name);
}

/* A PMU answers to its name, less its box number or "uncore_" or both. */
bool
pmu_matches(const char *name, const char *pattern)
{
	if (fnmatch(pattern, name, FNM_CASEFOLD) == 0 ||
	    fnmatch(pattern, box_stem(name), FNM_CASEFOLD) == 0)
		return true;
	return strncmp(name, "uncore_", 7) == 0 &&
	    pmu_matches(name + 7, pattern);
}

size_t
sysfs_pmus(const char *pattern, char ***names)
{
	size_t	i, n = sysfs_names(SYSFS_PMU, names), kept = 0;

	for (i = 0; i < n; i++) {
		if (strcasecmp((*names)[i], pattern) == 0) {
			(*names)[0] = (*names)[i];
			return 1;
		}
		if (pmu_matches((*names)[i], pattern))
			(*names)[kept++] = (*names)[i];
	}
	return kept;
}

/* The other files in events/ are NAME.scale, NAME.unit and the like. */
bool
sysfs_is_event(const char *file)
{
	return strchr(file, '.') == NULL;
}

static uint64_t *
config_named(struct part *p, const char *word)
{
	return word_value(word, "config") != NULL ? &p->config :
	    word_value(word, "config1") != NULL ? &p->config1 :
	    word_value(word, "config2") != NULL ? &p->config2 :
	    word_value(word, "config3") != NULL ? &p->config3 : NULL;
}

/* Apply key=value, by a format such as "config:0-7,32-35". */
int
sysfs_term(const char *pmu, const char *word, struct part *p)
{
	struct cpuset	 bits;
	char		 format[LINE_SIZE], *key, *s;
	uint64_t	*config, field = 0, value;
	int		 bit;

	if ((config = config_named(p, word)) != NULL)
		return word_number(word, UINT64_MAX, config);
	key = xstrndup(word, strcspn(word, "="));
	for (s = key; *s != '\0'; s++)
		*s = (char)tolower((unsigned char)*s);
	if (read_value(format, sizeof(format), SYSFS_PMU "/%s/format/%s", pmu,
	    key) == -1)
		return absent("%s has no event or term %.64s; 'pctr -l %s/' "
		    "lists its events", pmu, key, pmu);
	if ((s = strchr(format, ':')) != NULL)
		*s++ = '\0';
	if (s == NULL || (config = config_named(p, format)) == NULL ||
	    cpuset_parse(&bits, s) == -1 || cpuset_next(&bits, 64) != -1)
		return fail("%s: the format of %s is not one that pctr knows",
		    pmu, key);
	CPUSET_FOREACH(bit, &bits)
		field |= BIT(bit);
	if (word_number(word, field_get(field, field), &value) == -1)
		return -1;
	*config = field_set(*config, field, value);
	return 0;
}

/* Give the terms of a PMU's event, and set its scale and unit. */
int
sysfs_event(const char *pmu, const char *name, struct event *ev,
    struct words *terms)
{
	char	**names, *path, text[LINE_SIZE];
	size_t	  i, n;

	if (strchr(name, '=') != NULL || !sysfs_is_event(name))
		return ABSENT;
	path = xasprintf(SYSFS_PMU "/%s/events", pmu);
	if (read_value(text, sizeof(text), "%s/%s", path, name) == -1) {
		n = sysfs_names(path, &names);
		for (i = 0; i < n && table_namecmp(names[i], name) != 0;)
			i++;
		if (i == n || !sysfs_is_event(name = names[i]) ||
		    read_value(text, sizeof(text), "%s/%s", path, name) == -1)
			return ABSENT;
	}
	if (words_split(terms, text) == -1)
		return fail("%s/%s: %s", path, name, failure());
	if (ev == NULL)
		return 0;
	if (read_value(text, sizeof(text), "%s/%s.scale", path, name) == 0 &&
	    (!isfinite(ev->scale = strtod(text, NULL)) || ev->scale <= 0))
		return fail("%s/%s.scale is not a number above 0", path, name);
	if (read_value(text, sizeof(text), "%s/%s.unit", path, name) == 0)
		ev->unit = xstrdup(text);
	if (read_value(text, sizeof(text), "%s/%s.snapshot", path, name) == 0 &&
	    *text == '1')
		ev->flags |= EF_SNAPSHOT;
	return 0;
}

/* The name under which a PMU lists this configuration, or NULL. */
char *
sysfs_name_of(const char *pmu, const struct part *p)
{
	struct words	  terms;
	struct part	  q;
	char		**names;
	size_t		  i, j, n;

	n = sysfs_names(xasprintf(SYSFS_PMU "/%s/events", pmu), &names);
	for (i = 0; i < n; i++) {
		terms = (struct words){ .n = 0 };
		q = (struct part){ 0 };
		if (sysfs_event(pmu, names[i], NULL, &terms) != 0)
			continue;
		for (j = 0;
		    j < terms.n && sysfs_term(pmu, terms.v[j], &q) == 0;)
			j++;
		if (j == terms.n && q.config == p->config &&
		    q.config1 == p->config1 && q.config2 == p->config2 &&
		    q.config3 == p->config3)
			return names[i];
	}
	return NULL;
}

/* An event's own terms.  One such as core=? is for the user to give. */
static int
apply_event_terms(const char *pmu, const struct words *terms,
    const struct words *user, struct part *p)
{
	const char	*key;
	size_t		 i, j;

	for (i = 0; i < terms->n; i++) {
		if (strstr(terms->v[i], "=?") == NULL) {
			if (sysfs_term(pmu, terms->v[i], p) != 0)
				return -1;
			continue;
		}
		key = xstrndup(terms->v[i], strcspn(terms->v[i], "="));
		for (j = 0; word_value(user->v[j], key) == NULL;)
			if (++j == user->n)
				return fail("it needs a value for %s=", key);
	}
	return 0;
}

static int
configure_box(struct event *box, struct modifiers *m, const char *pmu,
    const struct words *w, struct part *p)
{
	struct words	terms = { .n = 0 };
	size_t		i, named;
	int		rc = ABSENT;

	for (named = 0; named < w->n; named++)
		if ((rc = sysfs_event(pmu, w->v[named], box, &terms)) != ABSENT)
			break;
	if (rc == -1 || apply_event_terms(pmu, &terms, w, p) == -1)
		return -1;
	for (i = 0; i < w->n; i++) {
		if (i == named || (*w->v[i] == 'r' &&
		    parse_uint(w->v[i] + 1, 16, UINT64_MAX, &p->config) == 0))
			continue;
		if (word_value(w->v[i], "name period freq metric-id") != NULL)
			rc = modifier_apply(m, w->v[i]);
		else
			rc = sysfs_term(pmu, w->v[i], p);
		if (rc != 0)
			return rc;
	}
	return 0;
}

static int
add_box(struct event *ev, struct modifiers *m, const char *pmu,
    const struct words *w)
{
	struct event	 box = { 0 };
	struct part	 p = { .name = pmu };
	struct cpuset	*cpus;
	const char	*path = xasprintf(SYSFS_PMU "/%s/cpumask", pmu);
	char		 text[16];
	uint64_t	 type;
	int		 rc;

	if (read_value(text, sizeof(text), SYSFS_PMU "/%s/type", pmu) == -1 ||
	    parse_uint(text, 10, UINT32_MAX, &type) == -1)
		return fail("%s/%s/type holds no number", SYSFS_PMU, pmu);
	p.type = (uint32_t)type;
	if ((rc = configure_box(&box, m, pmu, w, &p)) != 0)
		return rc;
	if (access(path, F_OK) == 0) {
		if (cpuset_read(cpus = xcalloc(1, sizeof(*cpus)), path) == -1)
			return -1;
		p.cpus = cpus;
		box.flags |= EF_MACHINE_WIDE;
	}
	if (ev->nparts > 0 && (ev->scale != box.scale ||
	    ev->flags != box.flags || strcmp(ev->unit != NULL ? ev->unit : "",
	    box.unit != NULL ? box.unit : "") != 0))
		return fail("%s and %s count in different units; name one",
		    ev->parts->name, pmu);
	ev->scale = box.scale;
	ev->unit = box.unit;
	ev->flags = box.flags;
	*event_add_part(ev) = p;
	return 0;
}

/* The sum over the PMUs that match the pattern and have the event. */
int
sysfs_parse(struct event *ev, struct modifiers *m, const char *pattern,
    const struct words *w)
{
	char	**pmus, **all;
	size_t	  i, n;

	if ((n = sysfs_pmus(pattern, &pmus)) == 0)
		return absent("no PMU or event is named %.64s", pattern);
	if (w->n == 0)
		return fail("nothing stands between the slashes");
	for (i = 0; i < n; i++)
		if (add_box(ev, m, pmus[i], w) == -1)
			return -1;
	if (ev->nparts == 0)
		return -1;
	ev->kind = EVENT_SYSFS;
	ev->pmu = ev->parts->name;
	if (ev->nparts > 1 &&
	    sysfs_pmus(ev->pmu = box_stem(ev->pmu), &all) != ev->nparts)
		ev->pmu = pattern;
	if (ev->parts->type == ATTR_TYPE_BREAKPOINT)
		return fail("write a breakpoint as mem:address");
	if (ev->parts->type == ATTR_TYPE_SOFTWARE ||
	    ev->parts->type == ATTR_TYPE_TRACEPOINT) {
		ev->kind = EVENT_KERNEL;
		ev->parts->name = NULL;
	}
	return 0;
}
