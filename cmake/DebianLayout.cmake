# cpack runs this on the installed files before it packs them, to do what Debian's policy asks.

set(root ${CPACK_TEMPORARY_DIRECTORY})
set(doc ${root}/usr/share/doc/puzzled)

file(MAKE_DIRECTORY ${root}/etc/default ${root}/lib)
file(COPY_FILE ${CPACK_PUZZLED_DEPLOY}/puzzled.default ${root}/etc/default/puzzled)
file(RENAME ${root}/usr/lib/systemd ${root}/lib/systemd)

file(MAKE_DIRECTORY ${root}/usr/lib/python3/dist-packages)
file(CREATE_LINK ../../puzzled/python/puzzled ${root}/usr/lib/python3/dist-packages/puzzled SYMBOLIC)

file(COPY_FILE ${CPACK_PUZZLED_DEPLOY}/debian/copyright ${doc}/copyright)
file(REMOVE ${doc}/LICENSE)
file(CREATE_LINK ../../common-licenses/Apache-2.0 ${doc}/LICENSE SYMBOLIC)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "puzzled (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Built from the source of this version.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")

file(GLOB man_pages ${root}/usr/share/man/*/*)
execute_process(COMMAND gzip -9n ${doc}/changelog ${man_pages} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u+w,go=rX ${root}/etc ${root}/lib ${root}/usr
                COMMAND_ERROR_IS_FATAL ANY)
