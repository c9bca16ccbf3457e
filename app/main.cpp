#include "app/window/launch.h"

int main(int argc, char** argv)
{
    return lapidary::launch(argc, argv);
}
