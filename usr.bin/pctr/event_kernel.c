/* SPDX-License-Identifier: ISC */

/* Software events, pctr's own times, breakpoints and tracepoints. */

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "event_private.h"
#include "perf_abi.h"

#define BREAK_READ	0x1U
#define BREAK_WRITE	0x2U
#define BREAK_EXECUTE	0x4U

static const char *const accesses[] = { "", "r", "w", "rw", "x" };

/* mem:address[/length][:access][:modifiers] */
static int
breakpoint_parse(struct event *ev, struct modifiers *m, const struct words *w)
{
	struct part	*p = event_add_part(ev);
	const char	*length = strchr(w->v[1], '/'), *s;
	size_t		 next = 2;

	p->type = ATTR_TYPE_BREAKPOINT;
	if (parse_uint(xstrndup(w->v[1], strcspn(w->v[1], "/")), 0, UINT64_MAX,
	    &p->config1) == -1)
		return fail("the address is not a number");
	if (w->n > 2 && w->v[2][strspn(w->v[2], "rwx")] == '\0')
		for (s = w->v[next++]; *s != '\0'; s++)
			p->bp_type |= *s == 'r' ? BREAK_READ :
			    *s == 'w' ? BREAK_WRITE : BREAK_EXECUTE;
	else
		p->bp_type = BREAK_READ | BREAK_WRITE;
	if (p->bp_type > BREAK_EXECUTE)
		return fail("a breakpoint is on x, or on r and w, not on both");
	p->config2 = 4;
#if defined(__i386__) || defined(__x86_64__)
	if (p->bp_type == BREAK_EXECUTE)
		p->config2 = sizeof(long);
#endif
	if (length != NULL &&
	    (parse_uint(length + 1, 0, 8, &p->config2) == -1 ||
	    p->config2 == 0))
		return fail("a breakpoint is 1 to 8 bytes long");
	return modifiers_apply(m, w, next);
}

/* Touches no file, and asks nothing of the CPU. */
int
kernel_parse(struct event *ev, struct modifiers *m, const struct words *w)
{
	const struct kernel_event	*k;
	struct part			*p;

	if (w->n > 1 && strcasecmp(w->v[0], "mem") == 0 &&
	    isdigit((unsigned char)*w->v[1])) {
		ev->kind = EVENT_KERNEL;
		return breakpoint_parse(ev, m, w);
	}
	for (k = kernel_events; k->name != NULL; k++) {
		if (!word_in(w->v[0], k->name, ' ') &&
		    !word_in(w->v[0], k->synonym, ' '))
			continue;
		ev->kind = k->kind == KERNEL_TOOL ? EVENT_TOOL : EVENT_KERNEL;
		p = event_add_part(ev);
		p->type = ATTR_TYPE_SOFTWARE;
		p->config = k->config;
		return modifiers_apply(m, w, 1);
	}
	return ABSENT;
}

static const char *
tracefs(void)
{
	static const char *const	places[] = {
		"/sys/kernel/tracing/events", "/sys/kernel/debug/tracing/events"
	};
	size_t	i;
	bool	denied = false;

	for (i = 0; i < nitems(places); i++) {
		if (access(places[i], X_OK) == 0)
			return places[i];
		denied |= errno == EACCES;
	}
	set_failure(denied ? "only root may look up tracepoints here" :
	    "tracepoints need tracefs mounted on /sys/kernel/tracing");
	return NULL;
}

/* The folder's entries that match a pattern, which is mostly a plain name. */
static size_t
matching(const char *folder, const char *pattern, char ***names)
{
	size_t	i, n, kept = 0;

	if (strpbrk(pattern, "*?[") == NULL) {
		*names = xcalloc(1, sizeof(**names));
		**names = xstrdup(pattern);
		return 1;
	}
	n = sysfs_names(folder, names);
	for (i = 0; i < n; i++)
		if (fnmatch(pattern, (*names)[i], 0) == 0)
			(*names)[kept++] = (*names)[i];
	return kept;
}

/*
 * Each system:event that the first two words match.  ABSENT if there is no
 * such system, and then failure() is empty unless there was no way to look.
 */
int
tracepoints_find(const struct words *w, char ***found, size_t *nfound)
{
	const char	 *root;
	char		**systems, **events, *folder;
	size_t		  i, j, nsystems, nevents;
	bool		  has_system = false;

	if ((root = tracefs()) == NULL)
		return ABSENT;
	nsystems = matching(root, w->v[0], &systems);
	for (i = 0; i < nsystems; i++) {
		folder = xasprintf("%s/%s/", root, systems[i]);
		if (access(folder, X_OK) == -1)
			continue;
		has_system = true;
		nevents = matching(folder, w->v[1], &events);
		for (j = 0; j < nevents; j++) {
			if (access(xasprintf("%s%s/id", folder, events[j]),
			    F_OK) == -1)
				continue;
			*found = xappend(*found, *nfound, sizeof(**found));
			(*found)[(*nfound)++] = xasprintf("%s:%s", systems[i],
			    events[j]);
		}
	}
	if (*nfound > 0)
		return 0;
	if (!has_system)
		return absent("%s", "");
	return fail("no such tracepoint; 'pctr -l %s:' lists them", w->v[0]);
}

int
tracepoint_parse(struct event *ev, const char *name)
{
	struct part	*p = event_add_part(ev);
	const char	*root = tracefs();
	char		 id[24];
	int		 n = (int)strcspn(name, ":");

	ev->kind = EVENT_KERNEL;
	p->type = ATTR_TYPE_TRACEPOINT;
	p->name = name;
	if (root == NULL)
		return -1;
	if (read_value(id, sizeof(id), "%s/%.*s/%s/id", root, n, name,
	    name + n + 1) == -1)
		return fail("%s: %s", root, strerror(errno));
	if (parse_uint(id, 10, UINT64_MAX, &p->config) == -1)
		return fail("%s: the tracepoint has no number", root);
	return 0;
}

static const struct kernel_event *
kernel_entry(const struct event *ev)
{
	const struct kernel_event	*k;

	for (k = kernel_events; k->name != NULL; k++)
		if (ev->parts->type == ATTR_TYPE_SOFTWARE &&
		    k->config == ev->parts->config &&
		    (k->kind == KERNEL_TOOL) == (ev->kind == EVENT_TOOL))
			return k;
	return NULL;
}

/* The one mode in which the event happens, or 0 if it has both. */
static unsigned int
only_mode(const struct event *ev)
{
	const struct kernel_event	*k = kernel_entry(ev);
	const char			*name = ev->parts->name;

	if (ev->parts->type != ATTR_TYPE_TRACEPOINT)
		return k != NULL && k->kind == KERNEL_SCHED ? MODE_KERNEL : 0;
	/* The usual systems of probes in programs. */
	if (name != NULL && (strncmp(name, "probe_", 6) == 0 ||
	    strncmp(name, "sdt_", 4) == 0 || strncmp(name, "uprobes:", 8) == 0))
		return MODE_USER;
	return MODE_KERNEL;
}

/*
 * Refuse what Linux would ignore, or would count as 0.  The flag says that the
 * mode is the event's own, not that of -u or -k.
 */
int
kernel_finish(struct event *ev, bool own_mode)
{
	const struct kernel_event	*k = kernel_entry(ev);
	const char			*name = ev->parts->name;
	unsigned int			 only = only_mode(ev);

	if (ev->flags & (EF_GUEST | EF_NOT_IDLE))
		return fail("Linux ignores :%c on its own events; leave it out",
		    ev->flags & EF_GUEST ? 'G' : 'I');
	ev->flags &= ~EF_HOST;
	if (ev->mode == MODE_HV)
		return fail("it never happens in a hypervisor; leave out :h");
	ev->mode &= MODE_BOTH;
	/* These are reported with the caller's registers, and pass either. */
	if (name != NULL && strncmp(name, "syscalls:", 9) == 0)
		return 0;
	if (ev->mode != 0 && only != 0 && (ev->mode & only) == 0)
		return fail("it happens only in %s mode, so it would read 0; "
		    "leave out %s", only == MODE_USER ? "user" : "kernel",
		    only == MODE_USER ? own_mode ? ":k" : "-k" :
		    own_mode ? ":u" : "-u");
	if (k == NULL)
		return 0;
	ev->parts->name = k->name;
	if (k->kind != KERNEL_CLOCK && k->kind != KERNEL_TOOL)
		return 0;
	ev->unit = "ns";
	if (own_mode && ev->mode != MODE_BOTH)
		return fail("it cannot tell user from kernel mode; user_time "
		    "and system_time do");
	ev->mode = 0;
	return 0;
}

char *
kernel_canonical(const struct event *ev)
{
	const struct kernel_event	*k = kernel_entry(ev);
	const struct part		*p = ev->parts;
	const char			*mode = "";

	if (only_mode(ev) == 0 && ev->mode != 0 && ev->mode != MODE_BOTH)
		mode = ev->mode == MODE_USER ? ":u" : ":k";
	if (k != NULL)
		return xasprintf("%s%s", k->name, mode);
	if (p->type == ATTR_TYPE_BREAKPOINT)
		return xasprintf("mem:%#" PRIx64 "/%" PRIu64 ":%s%s",
		    p->config1, p->config2, accesses[p->bp_type], mode);
	if (p->type == ATTR_TYPE_TRACEPOINT && p->name != NULL)
		return xstrdup(p->name);
	return xasprintf("%s/config=%" PRIu64 "/%s",
	    p->type == ATTR_TYPE_SOFTWARE ? "software" : "tracepoint",
	    p->config, mode);
}
