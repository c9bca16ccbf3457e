#include "views/deploy/target_selector.h"

#include "views/common/dialogs.h"

#include <QFileInfo>
#include <QSettings>

namespace lapidary {

TargetSelector::TargetSelector(const QString& noTargetText)
{
    setAccessibleName(tr("Target"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    if (!noTargetText.isEmpty())
        addItem(noTargetText, QString());
    std::vector<TargetLimits> targets = mapToVector(listTargetNames(), loadTarget);
    std::ranges::stable_partition(targets, &TargetLimits::isTested);
    for (const TargetLimits& target : targets)
        addItem(target.isTested ? target.title : tr("%1 (untested)").arg(target.title), target.reference);
    addItem(tr("Target File…"));
    const QString last = QSettings().value("target/name").toString();
    if (QFileInfo(last).isAbsolute() && QFileInfo::exists(last))
        selectFile(last);
    setCurrentIndex(std::max(0, findData(last)));
    m_previousIndex = currentIndex();
    connect(this, &QComboBox::currentIndexChanged, this, &TargetSelector::handleActivation);
}

void TargetSelector::selectFile(const QString& path)
{
    if (const QSignalBlocker blocker(this); findData(path) < 0)
        insertItem(count() - 1, QFileInfo(path).fileName(), path);
    setCurrentIndex(findData(path));
}

void TargetSelector::handleActivation()
{
    if (currentIndex() == count() - 1) {
        const QString path = promptForOpenPath(this, tr("Target File"), tr("Targets (*.json);;All files (*)"));
        return path.isEmpty() ? setCurrentIndex(m_previousIndex) : selectFile(path);
    }
    m_previousIndex = currentIndex();
    QSettings().setValue("target/name", getReference());
    emit targetChanged();
}

QString formatTargetSummary(const TargetLimits& target)
{
    QStringList sentences;
    if (!target.version.isEmpty())
        sentences << Tr::tr("Version: %1.").arg(target.version);
    if (!target.describe().isEmpty())
        sentences << Tr::tr("Limits: %1.").arg(target.describe());
    if (!target.source.isEmpty())
        sentences << Tr::tr("Source: %1.").arg(target.source);
    if (!target.isTested)
        sentences << Tr::tr("These limits have not been tested against the target itself.");
    return sentences.join(u' ');
}

} // namespace lapidary
