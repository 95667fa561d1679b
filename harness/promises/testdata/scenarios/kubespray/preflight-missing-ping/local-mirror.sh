# A bed reaches no mirror, so apt gets one in /var/cache, where the image has the package.
cd /var/cache
package=$(echo iputils-ping_*.deb)
{
  dpkg-deb --field "$package"
  echo "Filename: ./$package"
  echo "Size: $(stat -c %s "$package")"
  echo "SHA256: $(sha256sum "$package" | cut -d ' ' -f 1)"
} >Packages
rm -rf /etc/apt/sources.list.d/* /var/lib/apt/lists/*
echo 'deb [trusted=yes] file:/var/cache ./' >/etc/apt/sources.list
apt-get update -qq
