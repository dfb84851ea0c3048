# SPDX-License-Identifier: ISC
# libpfm4's names for the architectural events.
alias UNHALTED_CORE_CYCLES			cycles
alias UNHALTED_REFERENCE_CYCLES			ref-cycles
alias INSTRUCTION_RETIRED,INSTRUCTIONS_RETIRED	instructions
alias BRANCH_INSTRUCTIONS_RETIRED		branches
alias MISPREDICTED_BRANCH_RETIRED		branch-misses
alias LLC_REFERENCES,LAST_LEVEL_CACHE_REFERENCES	cache-references
alias LLC_MISSES,LAST_LEVEL_CACHE_MISSES	cache-misses
