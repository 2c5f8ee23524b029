// What migrated programs use without including it, because Intel's headers happen to.
#pragma once

#include <complex>
#include <dlfcn.h>
#include <functional>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <stack>
#include <thread>
#include <unistd.h>
