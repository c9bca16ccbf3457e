#include "app/window/preferences.h"

#include <QActionGroup>
#include <QMessageBox>
#include <QSettings>
#include <QStyleHints>

namespace lapidary {
namespace {

/// An exclusive choice that is stored under `key`. The first of `choices`, each a value and a text, is the default.
QMenu* makeSettingMenu(QWidget* parent, const QString& title, const QString& key,
                       const QList<std::pair<QString, QString>>& choices, const std::function<void()>& onChanged)
{
    auto* menu = new QMenu(title, parent);
    auto* group = new QActionGroup(menu);
    for (const auto& [value, text] : choices) {
        QAction* action = group->addAction(menu->addAction(text, menu, [=] {
            QSettings().setValue(key, value);
            onChanged();
        }));
        action->setCheckable(true);
        action->setChecked(QSettings().value(key, choices.front().first).toString() == value);
    }
    return menu;
}

} // namespace

QString findBestLanguage(const QLocale& locale)
{
    for (const QString& name : locale.uiLanguages()) {
        const QLocale preferred(name);
        if (preferred.language() == QLocale::English || preferred.script() == QLocale::TraditionalHanScript)
            break;
        if (preferred.language() == QLocale::Japanese)
            return "ja";
        if (preferred.script() == QLocale::SimplifiedHanScript)
            return "zh_CN";
    }
    return "en";
}

QString getStoredLanguage()
{
    const QString chosen = QSettings().value("language").toString();
    return chosen.isEmpty() ? findBestLanguage(QLocale::system()) : chosen;
}

QMenu* makeLanguageMenu(QWidget* parent)
{
    const QString machineTranslatedLabel = Tr::tr("%1 (model-translated)");
    const QList<std::pair<QString, QString>> languages{{"", Tr::tr("&System")},
                                                       {"en", "English"},
                                                       {"ja", machineTranslatedLabel.arg("日本語")},
                                                       {"zh_CN", machineTranslatedLabel.arg("简体中文")}};
    return makeSettingMenu(parent, Tr::tr("&Language"), "language", languages, [parent] {
        QMessageBox::information(parent, Tr::tr("Language"), Tr::tr("The language changes when Lapidary next starts."));
    });
}

void applyStoredTheme()
{
    const QString name = QSettings().value("theme").toString();
    applyTheme(name == "light" ? Theme::Light : name == "dark" ? Theme::Dark : Theme::System);
}

QMenu* makeThemeMenu(QWidget* parent)
{
    QMenu* menu = makeSettingMenu(
        parent, Tr::tr("&Theme"), "theme",
        {{"system", Tr::tr("&System")}, {"light", Tr::tr("&Light")}, {"dark", Tr::tr("&Dark")}}, applyStoredTheme);
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, menu, applyStoredTheme);
    return menu;
}

QStringList getRecentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

void addRecentFile(const QString& path)
{
    constexpr int maxRecentFiles = 10;
    QStringList paths = getRecentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recentFiles", paths.mid(0, maxRecentFiles));
}

void clearRecentFiles()
{
    QSettings().remove("recentFiles");
}

} // namespace lapidary
