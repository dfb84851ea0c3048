/* SPDX-License-Identifier: ISC */

#include <ctype.h>
#include <string.h>

#include "table.h"
#include "table_name.h"

struct name_slot {
	const unsigned char	*key;
	size_t			 length, value;
};

static int
fold(unsigned char c)
{
	if (c >= 'a')
		return c <= 'z' ? c - 'a' + 'A' : c;
	return c == '_' || c == '-' || c == '.' || c == ':' ? ' ' : c;
}

int
table_namecmp(const char *a, const char *b)
{
	for (; *a != '\0'; a++, b++)
		if (*a != *b && fold(*a) != fold(*b))
			break;
	return fold(*a) - fold(*b);
}

bool
name_is_valid(const char *name)
{
	size_t	i;

	for (i = 0; name[i] != '\0'; i++)
		if (!isalnum((unsigned char)name[i]) &&
		    strchr("_-.:+=", name[i]) == NULL)
			return false;
	return i > 0 && i < TABLE_NAME_SIZE;
}

static int
key_byte(const struct name_map *map, unsigned char c)
{
	return map->exact ? c : fold(c);
}

/* The slot that holds the key, or the empty one that would. */
static struct name_slot *
probe(const struct name_map *map, const unsigned char *key, size_t length)
{
	struct name_slot	*slot;
	uint32_t		 hash = 2166136261U;	/* FNV-1a */
	size_t			 i;

	for (i = 0; i < length; i++)
		hash = (hash ^ key_byte(map, key[i])) * 16777619U;
	for (hash ^= hash >> 15;; hash++) {
		slot = &map->slots[hash & (map->size - 1)];
		if (slot->value == 0)
			return slot;
		if (slot->length != length)
			continue;
		for (i = 0; i < length; i++)
			if (key_byte(map, key[i]) !=
			    key_byte(map, slot->key[i]))
				break;
		if (i == length)
			return slot;
	}
}

size_t
name_get(const struct name_map *map, const void *key, size_t length)
{
	return map->size == 0 ? 0 : probe(map, key, length)->value;
}

static void
grow(struct name_map *map)
{
	struct name_slot	*old = map->slots;
	size_t			 i, size = map->size;

	map->size = size == 0 ? 64 : 2 * size;
	map->slots = xcalloc(map->size, sizeof(*old));
	for (i = 0; i < size; i++)
		if (old[i].value != 0)
			*probe(map, old[i].key, old[i].length) = old[i];
	xfree(old);
}

void
name_set(struct name_map *map, const void *key, size_t length, size_t value)
{
	struct name_slot	*slot;

	if (map->used >= map->size / 2)
		grow(map);
	slot = probe(map, key, length);
	if (slot->value == 0)
		map->used++;
	*slot = (struct name_slot){ key, length, value };
}
