#pragma once

#include "views/common/widgets.h"

#include <QLocale>

namespace lapidary {

/// Returns the first UI language of `locale` that Lapidary supports: "en", "ja" or "zh_CN".
QString findBestLanguage(const QLocale& locale);
/// Returns the language selected in the menu, or else the system language.
QString getStoredLanguage();
QMenu* makeLanguageMenu(QWidget* parent);

/// Applies the theme that the user last chose.
void applyStoredTheme();
/// System, Light and Dark. While the menu exists, the application also tracks changes of the system colour scheme.
QMenu* makeThemeMenu(QWidget* parent);

/// The newest first.
QStringList getRecentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace lapidary
