#pragma once

#include <QTest>

#include <source_location>

namespace lapidary::test {

bool registerSuite(const char* file, QObject* (*create)());

/// Call once in a file named *_test.cpp: `const bool renameSuite = test::addSuite<RenameTest>();` The suite runs in its
/// own empty working directory, with isolated settings.
template <typename Suite>
bool addSuite(std::source_location location = std::source_location::current())
{
    return registerSuite(location.file_name(), []() -> QObject* { return new Suite; });
}

/// Runs the suite named by the first argument, and forwards the other arguments to QtTest.
int runSuite(int argc, char** argv);

} // namespace lapidary::test
