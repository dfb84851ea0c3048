/* SPDX-License-Identifier: ISC */

#include <string.h>

#include "keeper.h"

#define FIELD(w, field)	wire_bytes(w, &(field), sizeof(field))

void
wire_bytes(struct wire *w, void *p, size_t n)
{
	if (n == 0)
		return;
	if (!w->unpacking) {
		if (w->size + n > w->room)
			w->data = xreallocarray(w->data,
			    w->room = 2 * (w->size + n), 1);
		memcpy(w->data + w->size, p, n);
		w->size += n;
	} else if (w->bad || n > w->size - w->room) {
		memset(p, 0, n);
		w->bad = true;
	} else {
		memcpy(p, w->data + w->room, n);
		w->room += n;
	}
}

/* A length, which may not promise more than the message has left. */
static size_t
wire_length(struct wire *w, size_t length, size_t least_size)
{
	uint32_t	n = (uint32_t)length;

	FIELD(w, n);
	if (w->unpacking && n > (w->size - w->room) / least_size)
		w->bad = true;
	return w->bad ? 0 : n;
}

/* An array, or NULL if it is empty; unpacked, it has a zero byte to spare. */
static void *
wire_array(struct wire *w, const void *array, size_t *n, size_t size)
{
	void	*p = (void *)array;

	if ((*n = wire_length(w, *n, size)) == 0)
		return w->unpacking ? NULL : p;
	if (w->unpacking)
		p = xcalloc(*n * size + 1, 1);
	wire_bytes(w, p, *n * size);
	return p;
}

static void
wire_string(struct wire *w, const char **s)
{
	size_t	n = *s == NULL ? 0 : strlen(*s) + 1;

	*s = wire_array(w, *s, &n, 1);
}

static void
wire_cpus(struct wire *w, const struct cpuset **cpus)
{
	size_t	n = *cpus != NULL;

	*cpus = wire_array(w, *cpus, &n, sizeof(**cpus));
}

static void
wire_parts(struct wire *w, struct event *ev)
{
	struct part	*p;
	size_t		 i;
	uint32_t	 aux;

	ev->nparts = wire_length(w, ev->nparts, 4 * sizeof(p->config));
	if (w->unpacking)
		ev->parts = xcalloc(ev->nparts, sizeof(*ev->parts));
	for (i = 0; i < ev->nparts; i++) {
		p = &ev->parts[i];
		aux = p->aux;
		FIELD(w, p->type);
		FIELD(w, p->bp_type);
		FIELD(w, p->config);
		FIELD(w, p->config1);
		FIELD(w, p->config2);
		FIELD(w, p->config3);
		FIELD(w, p->coretype);
		FIELD(w, aux);
		wire_cpus(w, &p->cpus);
		p->aux = aux != 0;
	}
	w->bad |= ev->nparts == 0;
}

void
wire_counter(struct wire *w, struct counter *c, bool with_parts)
{
	FIELD(w, c->number);
	FIELD(w, c->epoch);
	FIELD(w, c->event.kind);
	FIELD(w, c->event.mode);
	FIELD(w, c->event.flags);
	FIELD(w, c->event.scale);
	wire_string(w, &c->event.text);
	wire_string(w, &c->event.unit);
	wire_string(w, &c->identity);
	wire_string(w, &c->summary);
	wire_cpus(w, &c->cpus);
	if (with_parts)
		wire_parts(w, &c->event);
	else
		c->readings = wire_array(w, c->readings, &c->nreadings,
		    sizeof(*c->readings));
	w->bad |= c->number >= COUNTER_MAX || c->event.kind >= EVENT_TOOL ||
	    c->event.text == NULL || c->identity == NULL || c->summary == NULL;
}

void
counter_free(struct counter *c)
{
	size_t	i;

	for (i = 0; i < c->event.nparts; i++)
		xfree((void *)c->event.parts[i].cpus);
	xfree(c->event.parts);
	xfree((void *)c->event.text);
	xfree((void *)c->event.unit);
	xfree((void *)c->identity);
	xfree((void *)c->summary);
	xfree((void *)c->cpus);
	xfree(c->readings);
}
