#!/usr/bin/env bash
# Sets how the tests are built. tools/test and tools/test-platforms source this from the project's root, and so share one build.

SHOALFIRE_TEST_HAS=$(tools/test-prerequisites)
export SHOALFIRE_TEST_HAS
# Splitting a crate lets more cores compile it, but makes more work in all. Two cores are kept busy by whole crates.
(($(getconf _NPROCESSORS_ONLN) > 2)) || export CARGO_PROFILE_TEST_CODEGEN_UNITS=1
