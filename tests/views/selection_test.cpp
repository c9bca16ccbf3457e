#include "views/common/selection.h"

#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class SelectionTest : public QObject {
    Q_OBJECT

private slots:
    void findCounterpartTracksNodeAfterInsertion()
    {
        const Model before = parseModel("g (float[2] x) => (float[2] y) { y = Relu(x) }");
        const Model after = parseModel("g (float[2] x) => (float[2] y) { n = Neg(x) y = Relu(n) }");
        QCOMPARE(findCorrespondingItem(Item::fromNode(0), before.index(), after.index()), Item::fromNode(1));
        QVERIFY(findCorrespondingItem(Item::fromNode(0), after.index(), before.index()).isModel());
    }
};

const bool selectionSuite = addSuite<SelectionTest>();

} // namespace lapidary::test

#include "selection_test.moc"
