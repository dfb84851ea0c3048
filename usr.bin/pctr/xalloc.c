/* SPDX-License-Identifier: ISC */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "util.h"

/* Every block is on one list, the newest first. */
struct block {
	_Alignas(max_align_t) struct block *older;
	struct block	*newer;
	uint64_t	 serial;
};

static struct block	blocks = { &blocks, &blocks, 0 };
static uint64_t		next_serial = 1;

static size_t
block_size(size_t n, size_t size)
{
	if (size != 0 && n > SIZE_MAX / 2 / size)
		die("out of memory");
	return sizeof(struct block) + n * size;
}

static void *
adopt(struct block *b, bool fresh)
{
	if (b == NULL)
		die("out of memory");
	if (fresh)
		*b = (struct block){ blocks.older, &blocks, next_serial++ };
	b->older->newer = b;
	b->newer->older = b;
	return b + 1;
}

void *
xcalloc(size_t n, size_t size)
{
	return adopt(calloc(1, block_size(n, size)), true);
}

void *
xreallocarray(void *p, size_t n, size_t size)
{
	return adopt(realloc(p == NULL ? NULL : (struct block *)p - 1,
	    block_size(n, size)), p == NULL);
}

void *
xappend(void *p, size_t n, size_t size)
{
	if (p == NULL || (n & (n - 1)) == 0)
		p = xreallocarray(p, n == 0 ? 1 : 2 * n, size);
	memset((char *)p + n * size, 0, size);
	return p;
}

char *
xstrndup(const char *s, size_t n)
{
	n = strnlen(s, n);
	return memcpy(xcalloc(n + 1, 1), s, n);
}

char *
xstrdup(const char *s)
{
	return xstrndup(s, strlen(s));
}

char *
xasprintf(const char *fmt, ...)
{
	va_list	 ap;
	size_t	 size;
	char	*s;

	va_start(ap, fmt);
	size = (size_t)vsnprintf(NULL, 0, fmt, ap) + 1;
	va_end(ap);
	s = xcalloc(size, 1);
	va_start(ap, fmt);
	vsnprintf(s, size, fmt, ap);
	va_end(ap);
	return s;
}

void
xfree(void *p)
{
	struct block	*b;

	if (p == NULL)
		return;
	b = (struct block *)p - 1;
	b->older->newer = b->newer;
	b->newer->older = b->older;
	free(b);
}

uint64_t
xmark(void)
{
	return next_serial;
}

void
xfree_since(uint64_t mark)
{
	struct block	*b, *older;

	for (b = blocks.older; b->serial >= mark; b = older) {
		older = b->older;
		xfree(b + 1);
	}
}
