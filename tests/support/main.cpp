#include "tests/support/suite.h"

int main(int argc, char** argv)
{
    return lapidary::test::runSuite(argc, argv);
}
