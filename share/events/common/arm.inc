# SPDX-License-Identifier: ISC
note As in Linux, the portable names for data loads and their misses count
note stores as well; events that end in _RD count loads alone.
note The cache that cache-references and cache-misses count is L1D.
